#include "cli/commands.hpp"
#include "course/grading/grade_json.hpp"
#include "course/grading/grade_report.hpp"
#include "course/running/lab_program.hpp"
#include "course/worksheet/grader.hpp"
#include "exercise/checking/checker.hpp"

namespace cuwhy::cli {
namespace {

constexpr std::size_t unasked_code_lines = 100;

struct CheckRequest {
  Names paths;
  Names lab_folders;
  bool live = false;
  bool code = false;
  bool json = false;
};

struct Results {
  int score = 0;
  int max_score = 0;
  std::size_t unmeasured = 0;
  Json sheets = Json::array();
  Json exercises = Json::array();
  Names reports;
  Names errors;

  void attempt(const std::function<void()>& work) {
    try {
      work();
    } catch (const Unavailable&) {
      throw;
    } catch (const Error& error) {
      errors.emplace_back(error.what());
    }
  }
};

// A folder may hold notes as well. A file named after a lab counts even if it is damaged.
bool is_worksheet(const Path& file, course::Course& course) {
  if (!is_regular_file(file) ||
      !has({".md", ".markdown", ".txt"}, lower(file.extension().string())))
    return false;
  return course.offers(file.stem().string()) || file_size(file) > course::max_worksheet_bytes ||
         contains(read_file(file, course::max_worksheet_bytes), "recording");
}

// It may hold other CUDA programs too.
bool is_exercise(const Path& file, course::Course& course) {
  if (!is_regular_file(file)) return false;
  const std::string bytes = file_size(file) > mebibyte ? "" : read_file(file, mebibyte);
  return contains(bytes, "cuwhy exercise") ||
         !exercise::Exercises(course).lab_of(file.filename().string(), "").empty();
}

std::vector<Path> answers_in(const Path& path, course::Course& course) {
  if (path == default_answers && !exists(path))
    fail(
        "there is no folder `{}` here. `cuwhy start` makes it, and `cuwhy check .` checks this one",
        default_answers);
  if (!exists(path) && course.offers(path.string()))
    fail("name a file rather than a lab, as in `cuwhy check {}/{}.md`", default_answers,
         path.string());
  if (!is_directory(path)) return {path};
  auto files = list_folder(path);
  std::erase_if(files, [&](const Path& file) {
    const std::string name = file.filename();
    return name.starts_with('.') ||
           !(exercise::is_kernel_file(name) ? is_exercise : is_worksheet)(file, course);
  });
  if (files.empty())
    fail("{}: there are no worksheets in this folder. `cuwhy start --dir {}` writes them",
         path.string(), path.string());
  return files;
}

Measurement measure_live(const course::Lab& lab) {
  return course::ChildLab().measure(lab, {.live = true, .sweep = true});
}

void check_sheets(const Path& file, course::Grader& grader, Results& results) {
  for (const auto& sheet : grader.grade_file(file)) {
    results.score += sheet.score();
    results.max_score += sheet.max_score();
    results.sheets.push_back(course::grade_json(sheet));
    results.reports.push_back(course::grade_text(sheet, Style::of(stdout)));
  }
}

void check_kernel(const Path& file, const exercise::Kernel& kernel, exercise::Verdict verdict,
                  bool alone, Results& results) {
  const exercise::Exercise& exercise = *kernel.exercise;
  results.score += verdict.score(exercise);
  results.max_score += verdict.max_score(exercise);
  results.unmeasured += verdict.measured() ? 0 : 1;
  results.exercises.push_back(
      parse_json(exercise::write_verdict(exercise, verdict, file.string())));
  // Among many files, one that has not been touched needs only its first line.
  if (!alone && kernel.source == exercise.handout()) verdict = {.outcome = verdict.outcome};
  results.reports.push_back(
      exercise::verdict_text(exercise, verdict, file.string(), Style::of(stdout)));
}

Results check_files(const CheckRequest& request) {
  course::Course course = course::open_course(request.lab_folders);
  course::Grader grader(course, request.live ? measure_live : nullptr);
  exercise::Exercises exercises(course);
  Results results;
  std::vector<Path> files;
  for (const auto& path : request.paths.empty() ? Names{default_answers} : request.paths)
    results.attempt(
        [&] { std::ranges::move(answers_in(path, course), std::back_inserter(files)); });

  std::vector<Path> kernel_files;
  std::vector<exercise::Kernel> kernels;
  for (const auto& file : files) {
    results.attempt([&] {
      if (!exercise::is_kernel_file(file.string())) return check_sheets(file, grader, results);
      const std::string source = exercise::read_kernel(file);
      at_place(file.string(),
               [&] { kernels.push_back({&exercises.answered_by(file.string(), source), source}); });
      kernel_files.push_back(file);
    });
  }
  exercise::Checker checker;
  std::vector<exercise::Verdict> verdicts(kernels.size());
  checker.check_all(
      kernels, [&](std::size_t i, exercise::Verdict verdict) { verdicts[i] = std::move(verdict); });
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    // With no counters to read, the machine code is the best evidence that a learner has.
    const bool wanted = request.code || (kernels.size() == 1 && !verdicts[i].measured());
    if (wanted && verdicts[i].compiled())
      verdicts[i].machine_code =
          checker.machine_code(kernels[i], request.code ? SIZE_MAX : unasked_code_lines);
    check_kernel(kernel_files[i], kernels[i], verdicts[i], request.code || kernels.size() == 1,
                 results);
  }
  return results;
}

int check(const CheckRequest& request) {
  Results results = check_files(request);
  if (results.reports.size() > 1) {
    results.reports.push_back(fmt::format(
        "Total: {}/{}{}\n", results.score, results.max_score,
        results.unmeasured == 0 ? ""
                                : fmt::format(", leaving out {} not measured",
                                              counted(results.unmeasured, "exercise"))));
  }
  const Json json = {{"score", results.score},
                     {"max_score", results.max_score},
                     {"source", request.live ? "live" : "recorded"},
                     {"sheets", results.sheets},
                     {"exercises", results.exercises},
                     {"errors", results.errors}};
  fmt::print("{}", request.json ? dump_json(json, 2) + "\n" : join(results.reports, "\n"));
  for (const auto& error : results.errors) complain(error);
  if (!results.errors.empty()) return bad_input;
  if (results.score < results.max_score) return marks_missed;
  return results.unmeasured == 0 ? success : not_measured;
}

}  // namespace

void add_check(const Command& cuwhy) {
  const auto request = std::make_shared<CheckRequest>();
  const Command command = cuwhy.subcommand("check",
                                           "Grade worksheets and exercises. Exits 0 for full "
                                           "marks, 1 for less, 2 if unreadable, 3 if not measured");
  command
      .option("path", request->paths,
              "Worksheets, kernels or folders of them; `answers` if you name none")
      .flag("--live", request->live, "Grade against this GPU instead of the recording")
      .flag("--code", request->code, "Show each kernel's machine code")
      .flag("--json", request->json, "Print JSON");
  course::declare_lab_folders(command, request->lab_folders);
  command.action([request] { return check(*request); });
}

}  // namespace cuwhy::cli
