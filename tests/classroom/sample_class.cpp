#include "classroom/sample_class.hpp"

#include "classroom/sample_answers.hpp"

namespace cuwhy::classroom::tests {

Path fixture(const Path& name) { return source_folder() / "tests/classroom/format-1" / name; }
std::string read_all(const Path& file) { return read_file(file, 64 * mebibyte); }

const Coursework& week3() {
  static const Coursework work(read_assignment(fixture("assignment.toml")), the_course());
  return work;
}

std::string answer_in(std::string sheets, const std::string& option, const std::string& words) {
  const auto box = sheets.find("[ ] " + option);
  sheets.at(box + 1) = 'x';
  return sheets.insert(sheets.find("\n\n", box) + 2, words);
}

std::string answer(std::string handout, const Student& student, std::size_t right,
                   const std::string& words) {
  for (std::size_t i = 0; i < week3().tasks().size(); ++i) {
    const Task& task = week3().tasks()[i];
    const auto drawn = week3().draw(task, student).shown().at("case");
    const SampleCase& own = sample_case(task.manifest.name, drawn);
    const SampleCase& ticked = i < right ? own : sample_case(task.manifest.name, drawn % 4 + 1);
    const std::string text = words + own.answers[0];
    for (const auto& cause : task.manifest.questions[0].causes) {
      if (cause.id == ticked.cause) handout = answer_in(handout, cause.text, text);
    }
  }
  return handout;
}

std::string handout_data(const std::string& page) {
  const auto start = page.find('>', page.find(R"(id="data")")) + 1;
  return page.substr(start, page.find("</script>", start) - start);
}

std::string ClassTest::sheets_of(const std::string& id, std::size_t right,
                                 const std::string& words) {
  const Student student{.id = id};
  return answer(week3().sheets(student, id), student, right, words);
}

Finished ClassTest::grade(const Path& hand_ins, Names options) const {
  options.insert(options.begin(), {"grade", at(hand_ins), "-o", at("out")});
  return run_cuwhy(options);
}

Finished ClassTest::grade_week3(Names options) const {
  options.insert(options.end(), {"--assignment", fixture("assignment.toml")});
  return grade("in", options);
}

Json ClassTest::results() const { return parse_json(read_all(at("out/grades.json"))); }

Json ClassTest::result_of(const std::string& id) const {
  const Json all = results();
  for (const auto& student : all.at("students")) {
    if (student.at("id") == id) return student;
  }
  fail("{} is not in the results", id);
}

}  // namespace cuwhy::classroom::tests
