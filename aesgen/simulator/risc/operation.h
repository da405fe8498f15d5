/* A decoded instruction. operation.py explains the members. cffi reads this file, so it has no preprocessor lines. */

enum { SP = 32, ZERO, NOWHERE, PC, REGISTERS };
enum { INTERRUPTS_ENABLED = 0x100 }; /* in a machine's status, which has NZCV at its top and the state of IT at its bottom */

enum action {
    AND, BIC, OR, ORN, XOR, XNOR, ADD, ADC, SUB, SBC, RSB, LESS, SHIFT, EXTRACT, INSERT, REVERSE, COUNT_ZEROS,
    MULTIPLY, MULTIPLY_SUBTRACT, MULTIPLY_HALVES, MULTIPLY_LONG, MULTIPLY_CARRYLESS, DIVIDE, REMAINDER, AES,
    LOAD, STORE, BRANCH, COMPARE_AND_BRANCH, JUMP, JUMP_BY_TABLE, IF_THEN, READ_MASK, WRITE_MASK, READ_CYCLES
};
enum shift { LSL, LSR, ASR, ROR, RRX };
enum flags { KEEPS, SETS, SETS_OUTSIDE_IT };

/* The rows of a timing table. */
enum pace {
    SIMPLE, SHIFTED, HINT, WORD_LOAD, NARROW_LOAD, PLAIN_STORE, INDEXED_STORE, SEVERAL,
    PRODUCT, SUM_OF_PRODUCTS, LONG_PRODUCT, LONG_SUM_OF_PRODUCTS, QUOTIENT, CONDITIONAL, DIRECT, CALL, INDIRECT, PACES
};

struct operation {
    uint8_t size, action, pace, d, n, m, a, high, shift, amount, flags, condition, width, is_signed, count, registers[16];
    int8_t carry;
    uint32_t number, mask, step;
    uint64_t reads, reads_for_address, writes;
};

struct cpu {
    struct operation *program;       /* for each two bytes of the code; of size 0 until it is decoded */
    void (*decode)(uint32_t address); /* leaves the size 0 if the instruction is not modelled */
    uint8_t sbox[2][256];
};
