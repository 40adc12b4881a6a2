// Each work-group sums its values in local memory.

#define WIDTH 64

__attribute__((reqd_work_group_size(WIDTH, 1, 1)))
kernel void reduce(global const int *values,
                   global int *sums) {
  local int partial[WIDTH];
  uint lane = get_local_id(0);
  partial[lane] = values[get_global_id(0)];

  for (uint step = WIDTH / 2; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane < step)
      partial[lane] += partial[lane + step];
  }
  if (lane == 0)
    sums[get_group_id(0)] = partial[0];
}
