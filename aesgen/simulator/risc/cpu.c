/* Runs decoded operations. */
#include "risc.h"

#include <string.h>

enum { V = 1u << 28, C = 1u << 29, Z = 1u << 30, FLAG_BITS = 28, IT_STATE = 0xff };

/* One machine runs at a time in a thread, and none is entered again before it has left. */
static _Thread_local struct core {
    uint32_t r[REGISTERS];
    struct pipeline pipeline;
} this_threads;

struct result {
    uint32_t value;
    bool carry, overflow;
};

void cpu_open(struct machine *m)
{
    (void)m;
}

void cpu_close(struct machine *m)
{
    (void)m;
}

void cpu_enter(struct machine *m)
{
    memset(&this_threads, 0, sizeof this_threads);
    memcpy(this_threads.r, m->registers, sizeof m->registers);
    this_threads.r[SP] = m->sp;
}

void cpu_leave(struct machine *m)
{
    memcpy(m->registers, this_threads.r, sizeof m->registers);
}

bool cpu_interruptible(const struct machine *m)
{
    return m->status & INTERRUPTS_ENABLED;
}

static uint32_t rotated(uint32_t x, unsigned amount)
{
    return x >> (amount & 31) | x << (-amount & 31);
}

static struct result shifted(uint32_t x, unsigned shift, unsigned amount, bool carry)
{
    if (amount == 0)
        return (struct result){x, carry, false};
    const unsigned most = amount < 33 ? amount : 33;
    const uint64_t left = (uint64_t)x << most, wide = shift == ASR ? (uint64_t)(int64_t)(int32_t)x : x;
    switch (shift) {
    case LSL: return (struct result){(uint32_t)left, left >> 32 & 1, false};
    case ROR: return (struct result){rotated(x, amount), rotated(x, amount) >> 31, false};
    case RRX: return (struct result){x >> 1 | (uint32_t)carry << 31, x & 1, false};
    default: return (struct result){(uint32_t)(wide >> (most - (most == 33))), wide >> (most - 1) & 1, false};
    }
}

static struct result sum(uint32_t a, uint32_t b, bool carry)
{
    const uint32_t value = a + b + carry;
    return (struct result){value, ((uint64_t)a + b + carry) >> 32, (~(a ^ b) & (a ^ value)) >> 31};
}

static uint32_t flags_of(struct result result)
{
    return (result.value & 1u << 31) | Z * !result.value | C * result.carry | V * result.overflow;
}

/* Arm's condition codes. */
static bool holds(unsigned condition, uint32_t flags)
{
    const bool n = flags >> 31, z = flags & Z, c = flags & C, v = flags & V;
    const bool even[] = {z, c, n, v, c && !z, n == v, n == v && !z, true};
    return even[condition >> 1] != (condition & 1);
}

static uint32_t extended(uint32_t x, unsigned bits, bool is_signed)
{
    x <<= 32 - bits;
    return is_signed ? (uint32_t)((int32_t)x >> (32 - bits)) : x >> (32 - bits);
}

static uint32_t reversed(uint32_t x, unsigned control)
{
    uint32_t result = 0;
    for (unsigned bit = 0; bit < 32; bit++)
        result |= (x >> bit & 1) << (bit ^ control);
    return result;
}

static uint64_t carryless(uint32_t a, uint32_t b)
{
    uint64_t product = 0;
    for (unsigned bit = 0; bit < 32; bit++)
        product ^= (uint64_t)a * (b & 1u << bit);
    return product;
}

/* `factors` are those of a column of MixColumns, from the low byte up. */
static uint32_t mixed(uint8_t byte, uint32_t factors)
{
    uint32_t word = 0;
    for (unsigned bit = 0; bit < 4; bit++, byte = (uint8_t)(byte << 1 ^ (byte >> 7) * 0x1b))
        word ^= (factors >> bit & 0x01010101) * byte;
    return word;
}

static int64_t widened(uint32_t x, bool is_signed)
{
    return is_signed ? (int64_t)(int32_t)x : (int64_t)x;
}

static uint32_t access(struct machine *m, uint32_t address, unsigned width, int64_t value, uint32_t stack)
{
    if (region_at(m, address) == PERIPHERAL)
        return use_peripheral(m, address, width, value);
    uint32_t word = 0;
    for (unsigned at = 0; at < width; at++) {
        uint8_t *const byte = machine_access(m, address + at, value >= 0, stack);
        if (!byte)
            break;
        if (value >= 0)
            *byte = (uint8_t)(value >> 8 * at);
        word |= (uint32_t)*byte << 8 * at;
    }
    return word;
}

static void transfer(struct machine *m, uint32_t *r, const struct operation *op, uint32_t address)
{
    if (address & (op->width - 1u)) {
        if (op->pace == SEVERAL || !m->timing->unaligned[address & 3])
            return fault(m, "unaligned access to 0x%04x", address);
        m->cycles += op->width == 2 ? 1 : m->timing->unaligned[address & 3];
    }
    const uint32_t after = r[op->n] + op->step, stack = op->n == SP && after < r[SP] ? after : r[SP];
    for (unsigned i = 0; i < op->count; i++, address += 4) {
        if (op->action == STORE)
            access(m, address, op->width, r[op->registers[i]], stack);
        else
            r[op->registers[i]] = extended(access(m, address, op->width, -1, stack), 8u * op->width, op->is_signed);
    }
    if (op->step)
        r[op->n] = after;
}

/* Returns the bits of `how`. */
static unsigned execute(struct machine *m, uint32_t *r, const struct operation *op, bool is_in_it)
{
    const struct cpu *const cpu = m->cpu;
    const bool carry = m->status & C;
    const uint32_t n = r[op->n], next = r[PC];
    const unsigned amount = op->action == SHIFT ? r[op->a] & op->mask : op->amount;
    struct result result = shifted(r[op->m], op->shift, op->action == AES ? 0 : amount, op->carry < 0 ? carry : op->carry);
    const uint32_t operand = result.value + op->number;
    uint64_t wide;
    result.overflow = m->status & V;
    m->cycles += m->timing->by_value[op->pace] * ((n > 0xffff) + (operand > 0xffff)) / 2u;

    switch (op->action) {
    case AND: result.value = n & operand; break;
    case BIC: result.value = n & ~operand; break;
    case OR: result.value = n | operand; break;
    case ORN: result.value = n | ~operand; break;
    case XOR: result.value = n ^ operand; break;
    case XNOR: result.value = ~(n ^ operand); break;
    case SHIFT: break;
    case ADD: result = sum(n, operand, false); break;
    case ADC: result = sum(n, operand, carry); break;
    case SUB: result = sum(n, ~operand, true); break;
    case SBC: result = sum(n, ~operand, carry); break;
    case RSB: result = sum(~n, operand, true); break;
    case LESS: result.value = widened(n, op->is_signed) < widened(operand, op->is_signed); break;
    case EXTRACT: result.value = n + extended(operand, op->width, op->is_signed); break;
    case INSERT: result.value = (n & ~op->mask) | (operand & op->mask); break;
    case REVERSE: result.value = extended(reversed(operand, op->mask), op->width, true); break;
    case COUNT_ZEROS: result.value = operand ? (uint32_t)__builtin_clz(operand) : 32; break;
    case MULTIPLY: result.value = r[op->a] + n * operand; break;
    case MULTIPLY_SUBTRACT: result.value = r[op->a] - n * operand; break;
    case MULTIPLY_HALVES:
        result.value = r[op->a] + extended(n >> 8 * (op->mask & 2), 16, true) * extended(operand >> 16 * (op->mask & 1), 16, true);
        break;
    case MULTIPLY_LONG:
    case MULTIPLY_CARRYLESS:
        wide = (uint64_t)widened(n, op->is_signed & 1) * (uint64_t)widened(operand, op->is_signed & 2);
        if (op->action == MULTIPLY_CARRYLESS)
            wide = carryless(n, operand);
        if (op->pace == LONG_SUM_OF_PRODUCTS)
            wide += (uint64_t)r[op->high] << 32 | r[op->d];
        r[op->high] = (uint32_t)(wide >> 32);
        result.value = (uint32_t)wide;
        break;
    case DIVIDE:
        result.value = operand ? (uint32_t)(widened(n, op->is_signed) / widened(operand, op->is_signed)) : op->mask;
        break;
    case REMAINDER:
        result.value = operand ? (uint32_t)(widened(n, op->is_signed) % widened(operand, op->is_signed)) : n;
        break;
    case AES:
        result.value = n ^ rotated(mixed(cpu->sbox[op->is_signed][operand >> amount & 0xff], op->mask), 32 - amount);
        break;
    case LOAD:
    case STORE:
        transfer(m, r, op, n + operand);
        return TAKEN * (op->writes >> PC & 1);
    case BRANCH:
    case COMPARE_AND_BRANCH:
        if (!holds(op->condition, op->action == BRANCH ? m->status : flags_of(sum(n, ~r[op->m], true))))
            return BACKWARD * (op->number < next);
        r[PC] = op->number;
        return TAKEN | BACKWARD * (op->number < next);
    case JUMP:
        r[op->d] = next | op->mask;
        r[PC] = n + operand;
        return TAKEN;
    case JUMP_BY_TABLE:
        r[PC] += 2 * access(m, n + operand, op->width, -1, r[SP]);
        return TAKEN;
    case IF_THEN: m->status |= op->number; return 0;
    case READ_MASK: result.value = !(m->status & INTERRUPTS_ENABLED); break;
    case WRITE_MASK: m->status = (m->status & ~(uint32_t)INTERRUPTS_ENABLED) | INTERRUPTS_ENABLED * (~operand & 1); return 0;
    case READ_CYCLES: result.value = (uint32_t)m->cycles; break;
    }
    r[op->d] = result.value;
    if (op->flags == KEEPS || (op->flags == SETS_OUTSIDE_IT && is_in_it))
        return TAKEN * (op->d == PC);
    m->status = (m->status & ((1u << FLAG_BITS) - 1)) | flags_of(result);
    return FLAGS_SET;
}

void cpu_step(struct machine *m)
{
    const struct cpu *const cpu = m->cpu;
    struct core *const core = &this_threads;
    if (m->pc - m->code.start >= m->code.size)
        return fault(m, "a jump to 0x%04x, where there is no code", m->pc);
    const struct operation *const op = &cpu->program[(m->pc - m->code.start) / 2];
    if (!op->size)
        cpu->decode(m->pc);
    if (!op->size)
        return fault(m, "illegal opcode, or one that is not modelled");

    const unsigned it = m->status & IT_STATE;
    m->status ^= it ^ (it & 7 ? (it & 0xe0) | (it << 1 & 0x1f) : 0);
    core->r[PC] = m->pc + op->size;
    const unsigned how = !it || holds(it >> 4, m->status) ? execute(m, core->r, op, it) : SKIPPED;
    m->cycles += price(m->timing, &core->pipeline, op, how | OFF_A_WORD * (m->pc >> 1 & 1));
    m->pc = core->r[PC] & ~1u;
    m->sp = core->r[SP];
}
