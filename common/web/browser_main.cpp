#include <emscripten/bind.h>

#include "web/page_api.hpp"

EMSCRIPTEN_BINDINGS(cuwhy) { emscripten::function("call", &cuwhy::web::page_call); }
