// The host, standing in for a board.
#include <stdio.h>
#include <stdlib.h>

#include "board.h"

void board_print(const char *text) { fputs(text, stdout); }

void board_fail(void) { exit(1); }
