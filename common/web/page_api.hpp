#pragma once

#include <string>

namespace cuwhy::web {

/// All that the book asks of C++, both while it is built and in the browser.
/// `request` is JSON with an "op"; `file` holds an upload, which the browser has decoded.
/// The reply is JSON with a "result" or an "error". The "open" op picks the lab for later calls.
std::string page_call(const std::string& request, const std::string& file);

}  // namespace cuwhy::web
