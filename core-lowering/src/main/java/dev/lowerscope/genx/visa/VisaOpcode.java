package dev.lowerscope.genx.visa;

/** What an instruction does. The rows of the op table, which a user can add to, give more than these. */
public record VisaOpcode(String mnemonic) {
    public static final VisaOpcode MOV = new VisaOpcode("mov");
    public static final VisaOpcode MOVS = new VisaOpcode("movs");
    public static final VisaOpcode SETP = new VisaOpcode("setp");
    public static final VisaOpcode SEL = new VisaOpcode("sel");
    public static final VisaOpcode CMP = new VisaOpcode("cmp");
    public static final VisaOpcode ADD = new VisaOpcode("add");
    public static final VisaOpcode MUL = new VisaOpcode("mul");
    public static final VisaOpcode DIV = new VisaOpcode("div");
    public static final VisaOpcode MOD = new VisaOpcode("mod");
    public static final VisaOpcode SHL = new VisaOpcode("shl");
    public static final VisaOpcode SHR = new VisaOpcode("shr");
    public static final VisaOpcode ASR = new VisaOpcode("asr");
    public static final VisaOpcode AND = new VisaOpcode("and");
    public static final VisaOpcode OR = new VisaOpcode("or");
    public static final VisaOpcode XOR = new VisaOpcode("xor");
    public static final VisaOpcode NOT = new VisaOpcode("not");
    public static final VisaOpcode ADDR_ADD = new VisaOpcode("addr_add");
    public static final VisaOpcode FADDR = new VisaOpcode("faddr");
    public static final VisaOpcode JMP = new VisaOpcode("jmp");
    public static final VisaOpcode GOTO = new VisaOpcode("goto");
    public static final VisaOpcode CALL = new VisaOpcode("call");
    public static final VisaOpcode FCCALL = new VisaOpcode("fccall");
    public static final VisaOpcode FCALL = new VisaOpcode("fcall");
    public static final VisaOpcode IFCALL = new VisaOpcode("ifcall");
    public static final VisaOpcode FRET = new VisaOpcode("fret");
    public static final VisaOpcode RET = new VisaOpcode("ret");
}
