#include "classroom/assign/coursework.hpp"

#include "course/worksheet/worksheet.hpp"
#include "support/fail.hpp"

namespace cuwhy::classroom {

Task::Task(const course::Lab& assigned, std::string_view recording, int format)
    : lab(&assigned), manifest(assigned.manifest.as_issued(format)) {
  if (manifest.questions.empty()) fail("{} has no questions", manifest.name);
  if (!recording.empty()) manifest.recording = recording;
  try {
    measurement = assigned.recording(manifest.recording);
    for (const auto& shown : drawable_settings(manifest))
      rubrics.try_emplace(shown, asked_at(manifest, shown), measurement);
    const std::vector<course::Answer> blank(manifest.questions.size());
    max_score = rubrics.begin()->second.grade(blank).max_score();
  } catch (const Error& error) {
    obstacle = error.what();
  }
}

Coursework::Coursework(Assignment assignment, course::Course& course)
    : assignment_(std::move(assignment)) {
  for (const auto& assigned : assignment_.labs)
    tasks_.emplace_back(course.lab(assigned.lab), assigned.recording, assigned.format);
}

int Coursework::max_score() const {
  int total = 0;
  for (const auto& task : tasks_) total += task.max_score;
  return total;
}

void Coursework::require_measured() const {
  for (const auto& task : tasks_) {
    if (!task.obstacle.empty()) fail("{}", task.obstacle);
  }
}

std::string Coursework::sheets(const Student& student, std::string_view label) const {
  Names written;
  for (const auto& task : tasks_) {
    const Draw drawn = draw(task, student);
    written.push_back(course::write_worksheet(drawn.manifest(), task.measurement, {},
                                              fmt::format("{}/{}", label, drawn.code())));
  }
  return join(written, "\n");
}

StudentLabel::StudentLabel(std::string_view label) {
  const auto slash = label.rfind('/');
  name = label.substr(0, slash);
  if (slash != std::string_view::npos) code = lower(label.substr(slash + 1, 8));
}

}  // namespace cuwhy::classroom
