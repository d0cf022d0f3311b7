// AddressSanitizer moves a host's local variables off the stack, where they must still count.
#include <string.h>
#include <vitro.h>

__attribute__((noinline)) static void fill(VitroValue **values) {
  values[0] = vitro_string("first");
  values[1] = vitro_string("second");
}

int main(void) {
  vitro_start(NULL);
  VitroValue *values[2];
  fill(values);
  vitro_eval("for i in 1:200_000; global s = string(i); i % 50_000 == 0 && GC.gc(); end");
  vitro_eval("wait(@async for i in 1:200_000; string(i); i % 50_000 == 0 && GC.gc(); end)");
  return strcmp(vitro_to_string(values[0], NULL), "first") != 0 ||
         strcmp(vitro_to_string(values[1], NULL), "second") != 0;
}
