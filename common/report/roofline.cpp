#include "report/roofline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "support/text.hpp"

namespace cuwhy {
namespace {

// Both axes are logarithmic: across from 0.01 to 100, and up from 1% to 100%.
constexpr std::array across_labels{"0.01", "0.1", "1", "10", "100"};
constexpr std::array up_labels{"100%", "10%", "1%"};

// From 0 at the left or the top to 1. What lies outside is drawn at the edge.
std::pair<double, double> place_of(const RooflinePoint& point) {
  const double arithmetic = std::clamp(point.arithmetic, 0.01, 1.0);
  const double intensity = std::clamp(arithmetic / std::clamp(point.dram, 1e-6, 1.0), 0.01, 100.0);
  return {(std::log10(intensity) + 2) / 4, -std::log10(arithmetic) / 2};
}

}  // namespace

std::string roofline_text(const std::vector<RooflinePoint>& points) {
  constexpr std::size_t width = 48;
  constexpr std::size_t height = 6;
  Names rows(height + 1, std::string(width + 1 + points.size(), ' '));
  rows[0].replace(width / 2, width / 2 + 1, width / 2 + 1, '-');
  for (std::size_t row = 1; row <= height; ++row)
    rows[row][(height - row) * width / 2 / height] = '/';
  for (const auto& point : points) {
    const auto [x, y] = place_of(point);
    std::string& row = rows.at(static_cast<std::size_t>(std::lround(y * height)));
    auto column = static_cast<std::size_t>(std::lround(x * width));
    while (is_letter(row[column])) ++column;
    row[column] = point.letter;
  }
  std::string text;
  for (std::size_t row = 0; row <= height; ++row) {
    rows[row].erase(rows[row].find_last_not_of(' ') + 1);
    text += fmt::format("  {:>4} |{}\n", row % 3 == 0 ? up_labels.at(row / 3) : "", rows[row]);
  }
  text += fmt::format("       +{:-<{}}\n        ", "", width + 1);
  for (const char* label : across_labels) text += fmt::format("{:<{}}", label, width / 4);
  text.erase(text.find_last_not_of(' ') + 1);
  return text + "\n";
}

std::string roofline_svg(const std::vector<RooflinePoint>& points) {
  constexpr double left = 50;
  constexpr double top = 16;
  constexpr double width = 320;
  constexpr double height = 160;
  std::string shapes;
  for (double i = 0; const char* label : across_labels) {
    shapes +=
        fmt::format(R"(<path class="grid" d="M{0} {1}v{2}"/><text x="{0}" y="{3}">{4}</text>)",
                    left + i++ * width / 4, top, height, top + height + 22, label);
  }
  for (double i = 0; const char* label : up_labels) {
    shapes +=
        fmt::format(R"(<path class="grid" d="M{0} {1}h{2}"/><text x="{3}" y="{1}">{4}</text>)",
                    left, top + i++ * height / 2, width, left - 28, label);
  }
  shapes += fmt::format(R"(<path class="roof" d="M{} {}L{} {}H{}"/>)", left, top + height,
                        left + width / 2, top, left + width);
  shapes += fmt::format(R"(<text x="{}" y="{}">arithmetic for each byte of DRAM</text>)",
                        left + width / 2, top + height + 42);
  // The first kernel is the longest, so it is drawn on top.
  for (const auto& point : std::vector(points.rbegin(), points.rend())) {
    const auto [x, y] = place_of(point);
    shapes += fmt::format(
        R"(<circle cx="{0:.1f}" cy="{1:.1f}" r="10"/><text class="kernel" x="{0:.1f}" y="{1:.1f}">{2}</text>)",
        left + x * width, top + y * height, point.letter);
  }
  return fmt::format(
      R"(<svg viewBox="0 0 390 230" role="img" aria-label="A roofline. Each kernel's shares are listed above.">{}</svg>)",
      shapes);
}

}  // namespace cuwhy
