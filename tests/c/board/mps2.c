// QEMU's Arm MPS2 AN386, a Cortex-M4F. It prints and exits by semihosting.
#include <stdint.h>

#include "board.h"

#define CPACR (*(volatile uint32_t *)0xe000ed88)
#define CPACR_ENABLE_FPU (0xfu << 20)

enum { SYS_WRITE0 = 0x04, SYS_EXIT = 0x18 };
enum { EXIT_ERROR = 0x20023, EXIT_DONE = 0x20026 };

int main(void);
extern char stack_top[];

static void semihost(uint32_t operation, uintptr_t argument) {
    register uint32_t r0 __asm__("r0") = operation;
    register uintptr_t r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

void board_print(const char *text) { semihost(SYS_WRITE0, (uintptr_t)text); }

void board_fail(void) { semihost(SYS_EXIT, EXIT_ERROR); }

// QEMU has loaded the statics where they belong, so there are none to copy or to clear.
void reset(void) {
    CPACR |= CPACR_ENABLE_FPU;
    __asm__ volatile("dsb; isb" ::: "memory");
    semihost(SYS_EXIT, main() == 0 ? EXIT_DONE : EXIT_ERROR);
}

static void fault(void) {
    board_print("the processor faulted\n");
    board_fail();
}

// No other exception is enabled, so every fault is a hard fault.
__attribute__((section(".vectors"), used)) static const struct {
    char *stack;
    void (*reset)(void), (*non_maskable)(void), (*hard_fault)(void);
} vectors = {stack_top, reset, fault, fault};
