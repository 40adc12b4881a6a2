package dev.lowerscope.run.code;

import java.util.stream.IntStream;

/** The faces of a cube map, in the order +x, -x, +y, -y, +z, -z. A place on one is two numbers from 0 to 1. */
final class CubeFaces {
    /** For each face the axes, counted from 1 and with their signs, along which its two coordinates grow. */
    private static final int[][] AXES = {{-3, -2}, {3, -2}, {1, 3}, {1, -3}, {1, -2}, {-1, -2}};

    private CubeFaces() {}

    static int of(double[] direction) {
        int major = 2;
        for (int axis = 1; axis >= 0; axis--) {
            if (Math.abs(direction[axis]) > Math.abs(direction[major])) major = axis;
        }
        return 2 * major + (direction[major] < 0 ? 1 : 0);
    }

    static double[] project(int face, double[] direction) {
        double distance = Math.abs(direction[face / 2]);
        return IntStream.of(AXES[face])
                .mapToDouble(axis -> (Integer.signum(axis) * direction[Math.abs(axis) - 1] / distance + 1) / 2)
                .toArray();
    }

    static double[] direction(int face, double... place) {
        double[] direction = new double[3];
        direction[face / 2] = face % 2 == 0 ? 1 : -1;
        for (int i = 0; i < 2; i++)
            direction[Math.abs(AXES[face][i]) - 1] = Integer.signum(AXES[face][i]) * (2 * place[i] - 1);
        return direction;
    }
}
