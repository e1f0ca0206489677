/* The Arm MPS2 AN386. RAM is its 16 MiB of PSRAM, so that any scenario can be replayed. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 448K
  RAM   : ORIGIN = 0x21000000, LENGTH = 16M
}
