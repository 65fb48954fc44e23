#include <cstdio>

#include "bindings/engine/embedded.hpp"

int main() { std::printf("%zu embedded modules\n", phaseloop::js::embedded_modules().size()); }
