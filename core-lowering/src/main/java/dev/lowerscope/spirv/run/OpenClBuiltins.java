package dev.lowerscope.spirv.run;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.code.Combiner;
import dev.lowerscope.run.code.Lookup;
import dev.lowerscope.run.code.ResourceOps;
import dev.lowerscope.run.machine.Collective;
import dev.lowerscope.run.machine.Layout;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.source.Words;
import dev.lowerscope.spirv.builtin.Prototype;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The functions of OpenCL C, as the instructions that the specification of SPIR-V's OpenCL environment gives for them. */
record OpenClBuiltins(Prototype prototype, Operands in) {
    private static final Map<String, String> QUERIES = Words.pairs(
            "global_id=GlobalInvocationId local_id=LocalInvocationId group_id=WorkgroupId global_size=GlobalSize local_size=WorkgroupSize enqueued_local_size=WorkgroupSize num_groups=NumWorkgroups global_offset=GlobalOffset work_dim=WorkDim global_linear_id=GlobalLinearId local_linear_id=LocalInvocationIndex sub_group_local_id=SubgroupLocalInvocationId sub_group_id=SubgroupId num_sub_groups=NumSubgroups enqueued_num_sub_groups=NumSubgroups max_sub_group_size=SubgroupMaxSize sub_group_size=SubgroupSize sub_group_eq_mask=SubgroupEqMask sub_group_ge_mask=SubgroupGeMask sub_group_gt_mask=SubgroupGtMask sub_group_le_mask=SubgroupLeMask sub_group_lt_mask=SubgroupLtMask");
    private static final Map<String, String> TESTS = Words.pairs(
            "isnan=IsNan isinf=IsInf isfinite=IsFinite isnormal=IsNormal signbit=SignBitSet isordered=Ordered isunordered=Unordered isequal=FOrdEqual isnotequal=FUnordNotEqual islessgreater=FOrdNotEqual isless=FOrdLessThan isgreater=FOrdGreaterThan islessequal=FOrdLessThanEqual isgreaterequal=FOrdGreaterThanEqual");
    private static final Map<String, String> PLAIN = Words.pairs(
            "bit_reverse=BitReverse bitfield_insert=BitFieldInsert bitfield_extract_signed=BitFieldSExtract bitfield_extract_unsigned=BitFieldUExtract intel_sub_group_shuffle=SubgroupShuffleINTEL intel_sub_group_shuffle_xor=SubgroupShuffleXorINTEL");
    private static final Map<String, String> OF_GROUPS = Words.pairs(
            "all=All any=Any all_equal=AllEqual elect=Elect broadcast=Broadcast broadcast_first=BroadcastFirst shuffle=Shuffle shuffle_xor=ShuffleXor shuffle_up=ShuffleUp shuffle_down=ShuffleDown rotate=RotateKHR ballot=Ballot inverse_ballot=InverseBallot ballot_bit_extract=BallotBitExtract ballot_find_lsb=BallotFindLSB ballot_find_msb=BallotFindMSB");
    private static final Set<String> WITH_SIGN = Words.set(
            "abs abs_diff add_sat sub_sat hadd rhadd clamp min max mad_hi mad_sat mul_hi upsample mad24 mul24");

    private static final Pattern CONVERSION =
            Pattern.compile("convert_(u?)(?:char|short|int|long|half|float|double)\\d*(_sat)?(?:_(rt[ezpn]))?");
    private static final Pattern VECTOR_DATA = Pattern.compile("(v(?:load|store)a?(?:_half)?)\\d*(?:_(rt[ezpn]))?");
    private static final Pattern ATOMIC = Pattern.compile("atom(?:ic)?_(?:fetch_)?(\\w+?)(?:_explicit)?");
    private static final Pattern GROUP =
            Pattern.compile("(?:intel_)?(work|sub)_group_(?:non_uniform_|clustered_)?(\\w+)");
    private static final Pattern SCAN = Pattern.compile("(reduce|scan_inclusive|scan_exclusive)_(logical_)?(\\w+)");

    /** Null if it is none that can be run. */
    @Nullable
    Reg compile() {
        String name = prototype.name();
        Coder code = in.code();
        if (name.startsWith("get_") && QUERIES.containsKey(name.substring(4)))
            return BuiltIns.read(code, QUERIES.get(name.substring(4)), in.type(), in.count() > 0 ? in.get(0) : null);
        if (TESTS.containsKey(name)) return truth(in, Instructions.compile(TESTS.get(name), in));
        if (PLAIN.containsKey(name)) return Instructions.compile(PLAIN.get(name), in);
        if (name.matches("((work|sub)_group_)?barrier|wait_group_events"))
            return Reg.noneAfter(
                    () -> code.barrier(name.startsWith("sub") ? Collective.Scope.WAVE : Collective.Scope.GROUP));
        if (name.endsWith("_fence") && in.type().isVoid()) return Reg.VOID;
        if (name.contains("_image") || name.contains("_sampler")) return image(name);
        Matcher parts = CONVERSION.matcher(name);
        if (parts.matches()) return convert(parts);
        if (parts.usePattern(ATOMIC).matches()) return atomic(parts.group(1));
        if (parts.usePattern(GROUP).matches())
            return group(
                    parts.group(1).equals("work") ? GroupInstructions.WORKGROUP : GroupInstructions.SUBGROUP,
                    parts.group(2));
        if (parts.usePattern(VECTOR_DATA).matches()) {
            code.under(code.rules().rounded(Operands.rounding(parts.group(2))));
            return ExtendedInstructions.openCl(parts.group(1), in);
        }
        if (name.startsWith("async_work_group")) {
            Reg stride = name.contains("strided") ? in.get(3) : code.i32(1);
            return Instructions.compile(
                    "GroupAsyncCopy",
                    new Operands(
                            code,
                            in.type(),
                            code.i32(GroupInstructions.WORKGROUP),
                            in.get(0),
                            in.get(1),
                            in.get(2),
                            stride));
        }
        if (name.equals("any") || name.equals("all"))
            return truth(
                    in, code.fold(code.icmp(Condition.SLT, in.get(0), 0), name.equals("any") ? code::or : code::and));
        if (name.startsWith("dot") && in.type().isInteger()) return integerDot(name);
        if (WITH_SIGN.contains(name))
            return in.library((in.type().scalar().isFloat() ? "f" : isSigned() ? "s_" : "u_") + name);
        return ExtendedInstructions.openCl(name, in);
    }

    /** A bool as the result of a call. A true lane of a vector has all its bits set. */
    static Reg truth(Operands in, Reg value) {
        return value.width() == 1 && in.type().scalar().isInteger()
                ? in.code().resize(value, in.type(), in.type().isVector())
                : value;
    }

    /** Of the first argument, or of what that points to. */
    private boolean isSigned() {
        Prototype.Parameter first = prototype.parameter(0);
        return !requireNonNullElse(first.pointee(), first).unsigned();
    }

    /** A packed one has the signs of its operands in its name. */
    private Reg integerDot(String name) {
        Matcher packed = Pattern.compile("packed_([su])([su])").matcher(name);
        boolean named = packed.find();
        boolean first = named ? packed.group(1).equals("s") : isSigned();
        boolean second =
                named ? packed.group(2).equals("s") : !prototype.parameter(1).unsigned();
        List<Reg> operands = new ArrayList<>(in.all());
        if (second && !first) Collections.swap(operands, 0, 1);
        return Instructions.compile(
                (first != second ? "SU" : first ? "S" : "U") + "Dot" + (name.contains("acc_sat") ? "AccSat" : ""),
                new Operands(in.code(), in.type(), operands));
    }

    private Reg convert(MatchResult name) {
        Coder code = in.code();
        Reg x = in.get(0);
        Type type = in.type();
        boolean toSigned = name.group(1).isEmpty();
        boolean saturates = name.group(2) != null;
        code.under(code.rules().rounded(Operands.rounding(name.group(3))));
        if (x.scalar().isFloat())
            return type.scalar().isFloat() ? code.convertFloat(x, type) : code.toInteger(x, type, toSigned, saturates);
        if (type.scalar().isFloat()) return code.toFloat(x, type, isSigned());
        return saturates ? code.saturate(x, isSigned(), type, toSigned) : code.resize(x, type, isSigned());
    }

    private @Nullable Reg atomic(String name) {
        Coder code = in.code();
        Reg pointer = in.get(0);
        Layout layout = Layout.packed(in.type());
        return switch (name) {
            case "load" -> code.load(layout, pointer);
            case "store", "init" -> code.store(Layout.packed(in.get(1).type()), pointer, in.get(1));
            case "inc", "dec" ->
                code.atomic(Combiner.ADD, layout, pointer, code.integer(in.type(), name.equals("inc") ? 1 : -1));
            case "xchg", "exchange" -> code.atomic(Combiner.XCHG, layout, pointer, in.get(1));
            case "cmpxchg" -> code.compareExchange(layout, pointer, in.get(1), in.get(2));
            case "compare_exchange_strong", "compare_exchange_weak" -> {
                Layout each = Layout.packed(in.get(2).type());
                Reg expected = code.load(each, in.get(1));
                Reg found = code.store(each, in.get(1), code.compareExchange(each, pointer, expected, in.get(2)));
                yield truth(in, code.icmp(Condition.EQ, found, expected));
            }
            case "flag_test_and_set" -> truth(in, Instructions.compile("AtomicFlagTestAndSet", in));
            case "flag_clear" -> Instructions.compile("AtomicFlagClear", in);
            case "add", "sub", "min", "max", "and", "or", "xor" ->
                code.atomic(Combiner.named(name).on(in.type(), isSigned()), layout, pointer, in.get(1));
            default -> null;
        };
    }

    private @Nullable Reg group(int scope, String name) {
        Coder code = in.code();
        List<Reg> operands = new ArrayList<>(List.of(code.i32(scope)));
        operands.addAll(in.all());
        int operation = name.contains("inclusive") ? 1 : name.contains("exclusive") ? 2 : 0;
        Matcher scan = SCAN.matcher(name);
        if (name.matches("all|any|ballot|.*_logical_.*")) operands.set(1, code.isNonZero(in.get(0)));
        if (name.equals("broadcast")) operands.set(2, Reg.vector(in.all().subList(1, in.count())));
        String instruction = OF_GROUPS.get(name);
        if (scan.matches() || name.matches("ballot_(bit_count|..clusive_scan)")) {
            operands.add(1, code.i32(operation));
            instruction = !scan.matches()
                    ? "BallotBitCount"
                    : (isSigned() ? "S" : "U")
                            + Character.toUpperCase(scan.group(3).charAt(0))
                            + scan.group(3).substring(1);
        }
        return instruction == null
                ? null
                : truth(in, Instructions.compile("Group" + instruction, new Operands(code, in.type(), operands)));
    }

    private @Nullable Reg image(String name) {
        Coder code = in.code();
        Reg image = in.get(0);
        Type type = in.type();
        if (name.equals("__translate_sampler_initializer")) return ImageInstructions.sampler(code, image);
        if (name.startsWith("write_"))
            return code.storeTexel(image, in.get(1), in.count() > 3 ? in.get(2) : code.i32(0), in.last());
        if (name.startsWith("read_")) return read(image);
        Reg size = code.resize(code.sizeOf(image, code.i32(0)), type, false);
        return switch (name) {
            case "get_image_width" -> size.lane(0);
            case "get_image_height" -> size.lane(1);
            case "get_image_depth" -> size.lane(2);
            case "get_image_num_mip_levels" -> size.lane(3);
            case "get_image_dim" ->
                size.with(List.of(3), code.integer(type.scalar(), 0)).lanes(0, type.lanes());
            case "get_image_array_size" ->
                code.query(type, f -> ResourceOps.resource(f, image).extent.depth());
            default -> null;
        };
    }

    private Reg read(Reg image) {
        Coder code = in.code();
        if (in.count() == 2) return code.loadTexel(in.type(), image, in.get(1), code.i32(0));
        Reg sampler = in.get(1).type().isInteger() ? ImageInstructions.sampler(code, in.get(1)) : in.get(1);
        Lookup lookup = new Lookup(image, sampler, in.get(2));
        if (in.count() == 4) lookup.level = in.get(3);
        if (in.count() == 5) {
            lookup.gradientX = in.get(3);
            lookup.gradientY = in.get(4);
        }
        return code.sample(in.type(), lookup);
    }
}
