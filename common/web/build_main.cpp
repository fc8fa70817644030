// Answers the book's build, one line of JSON for each request.

#include <iostream>

#include "web/page_api.hpp"

int main() {
  for (std::string request; std::getline(std::cin, request);)
    std::cout << cuwhy::web::page_call(request, "") << '\n' << std::flush;
}
