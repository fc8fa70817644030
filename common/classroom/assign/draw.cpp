#include "classroom/assign/draw.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "classroom/roster/ids.hpp"
#include "course/labs/second_kernels.hpp"

namespace cuwhy::classroom {
namespace {

// Only a pool promises that its causes hold across the sweep.
bool is_size(const course::Manifest& lab, const course::Parameter& parameter) {
  return lab.pool && lab.shown.at(parameter.name) != lab.second.at(parameter.name);
}

bool is_drawn(const course::Manifest& lab, const course::Parameter& parameter) {
  return lab.is_secret(parameter.name) || is_size(lab, parameter);
}

// A number copied from the sheet must be well off at the second setting.
std::int64_t far_end(const std::vector<std::int64_t>& sweep, std::int64_t shown) {
  return shown < sweep[sweep.size() / 2] ? sweep.back() : sweep.front();
}

}  // namespace

Draw::Draw(const course::Manifest& lab, std::string_view secret, std::string_view student)
    : lab_(lab),
      seed_(fmt::format("{}\n{}\n{}\n", secret, draw_key(student), lab.name)),
      shown_(lab.shown) {
  for (const auto& parameter : lab.parameters) {
    if (is_drawn(lab, parameter))
      shown_[parameter.name] = parameter.sweep[number(parameter.name) % parameter.sweep.size()];
  }
  if (!secret.empty()) unseen_ = number("unseen run");
}

std::uint64_t Draw::number(std::string_view purpose) const {
  return std::stoull(fingerprint(seed_ + std::string(purpose)), nullptr, 16);
}

std::string Draw::code() const {
  std::string purpose = "code";
  for (const auto& [name, value] : shown_) purpose += fmt::format(" {}={}", name, value);
  if (const auto& kernels = lab_.second_kernels)
    purpose += fmt::format(" {} {}", kernels->variant(unseen_).name,
                           format_setting(kernels->setting(unseen_)));
  return fmt::format("{:08x}", number(purpose) >> 32);
}

course::Manifest Draw::manifest() const {
  course::Manifest lab = course::with_unseen_run(asked_at(lab_, shown_), unseen_);
  for (auto& question : lab.questions) {
    std::ranges::sort(question.causes, {}, [&](const course::Cause& cause) {
      return number(question.id + "/" + cause.id);
    });
  }
  return lab;
}

std::vector<Setting> drawable_settings(const course::Manifest& lab) {
  Names fixed;
  for (const auto& parameter : lab.parameters) {
    if (!is_drawn(lab, parameter))
      fixed.push_back(fmt::format("{}={}", parameter.name, lab.shown.at(parameter.name)));
  }
  return lab.settings(fixed, true);
}

course::Manifest asked_at(course::Manifest lab, const Setting& shown) {
  for (const auto& parameter : lab.parameters) {
    if (!is_drawn(lab, parameter)) continue;
    const std::string& name = parameter.name;
    const auto first = shown.at(name);
    const auto second = lab.is_secret(name) ? first : far_end(parameter.sweep, first);
    lab.shown[name] = first;
    lab.second[name] = second;
    for (auto& question : lab.questions) {
      question.shown[name] = first;
      question.second[name] = second;
    }
  }
  return lab;
}

}  // namespace cuwhy::classroom
