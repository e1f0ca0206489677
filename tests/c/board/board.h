// All that main.c needs of the computer that it runs on.
#ifndef BOARD_H
#define BOARD_H

void board_print(const char *text);
// Ends the program with the status 1.
void board_fail(void);

#endif
