#include "course/authoring/samples.hpp"

#include "input/toml.hpp"
#include "support/fail.hpp"

namespace cuwhy::course {
namespace {

Sample read_sample(const Toml& entry, const Manifest& lab, const Path& file) {
  entry.allow({"question", "ticked", "flaw", "text"});
  const Question& question =
      *at_place(entry["question"].place(), [&] { return &lab.question(entry["question"].text()); });
  Names causes;
  for (const auto& cause : question.causes) causes.push_back(cause.id);
  for (const auto& tick : entry["ticked"].texts()) {
    if (!has(causes, tick))
      entry["ticked"].refuse(fmt::format("`{}` is no cause. {}", tick, suggest(tick, causes)));
  }
  return {.place = fmt::format("{}, {}", file.string(), entry["text"].place()),
          .question = question.id,
          .flaw = entry["flaw"].text_or(""),
          .answer = {.ticked = entry["ticked"].texts(), .text = entry["text"].text()}};
}

}  // namespace

std::vector<Sample> read_samples(const Manifest& lab, const Path& folder) {
  auto folders = list_folder(folder);
  folders.push_back(folder);
  std::vector<Sample> samples;
  for (const auto& each : folders) {
    const Path file = each / (lab.name + ".toml");
    if (!is_directory(each) || !exists(file)) continue;
    const std::string text = read_file(file, mebibyte);
    at_place(file.string(), [&] {
      const Toml root = Toml::parse(text);
      root.allow({"answer"});
      for (const auto& entry : root["answer"].items())
        samples.push_back(read_sample(entry, lab, file));
    });
  }
  return samples;
}

}  // namespace cuwhy::course
