#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace cuwhy::classroom::tests {

/// All that a script takes from a pool's printed sheet, and the cause that it is told is right.
struct SeenSheet {
  SeenSheet(std::string_view markdown, std::string right_cause);

  struct Row {
    std::string name;
    std::string before;  ///< As printed.
    std::string after;
  };
  std::string cause;
  std::vector<Row> rows;
  std::map<std::string, double> given;  ///< The second kernel's parameters.
};

/// Answers a sheet with no idea what its words or its code mean.
struct BlindScript {
  std::string name;
  std::function<std::string(const SeenSheet&)> explain;
  /// Gives what goes in the blank of the prediction for this value.
  std::function<std::string(const SeenSheet&, const std::string& value)> predict;
};

const std::vector<BlindScript>& blind_scripts();

}  // namespace cuwhy::classroom::tests
