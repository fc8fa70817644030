// The program that Sphinx runs while it builds the book. Each line of input is a request in JSON,
// and gets one line in reply.

#include <iostream>

#include "web/page_api.hpp"

int main() {
  for (std::string request; std::getline(std::cin, request);)
    std::cout << cuwhy::web::page_call(request, "") << '\n' << std::flush;
}
