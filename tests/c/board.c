// The least that a board's program must give the library. It is linked for a Cortex-M, not run.
#include "spm.h"

void spm_panic(const char *file, uint32_t line) {
    (void)file, (void)line;
    for (;;) {}
}

int main(void) { return *spm_result_text(SPM_RESULT_OK); }
