// vitro.h from C++, on a thread other than the main one.
#include <thread>
#include <vitro.h>

int main() {
  int64_t result = 0;
  std::thread([&result] {
    auto answer = [](size_t, VitroValue *const *, void *) { return vitro_int(21); };
    if (vitro_start(nullptr) && vitro_register("answer()", answer, nullptr))
      vitro_to_int(vitro_eval("GC.gc(); 2answer()"), &result);
  }).join();
  return result == 42 ? 0 : 1;
}
