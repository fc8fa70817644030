// sample-sheets SAMPLES FOLDER: writes each sample answer as a worksheet, and lists them as JSON.

#include "course/authoring/samples.hpp"
#include "course/worksheet/worksheet.hpp"
#include "support/json.hpp"

int main(int argc, char** argv) try {
  using namespace cuwhy;
  if (argc != 3) fail("usage: sample-sheets SAMPLES FOLDER");
  course::Course course;
  Json listed = Json::array();
  for (const course::Lab* lab : course.chapters()) {
    const course::Manifest& manifest = lab->manifest;
    const Measurement recording = lab->recording();
    for (const auto& sample : course::read_samples(manifest, argv[1])) {
      std::vector<course::Answer> answers;
      answers.reserve(manifest.questions.size());
      for (const auto& question : manifest.questions)
        answers.push_back(question.id == sample.question ? sample.answer : course::Answer{});
      const Path file = Path(argv[2]) / fmt::format("{}.md", listed.size());
      write_file(file, course::write_worksheet(manifest, recording, answers));
      listed.push_back({{"lab", manifest.name},
                        {"file", file.string()},
                        {"question", sample.question},
                        {"ticked", sample.answer.ticked},
                        {"text", sample.answer.text}});
    }
  }
  std::puts(dump_json(listed).c_str());
} catch (const std::exception& error) {
  std::puts(error.what());
  return 2;
}
