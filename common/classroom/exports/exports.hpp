#pragma once

#include "classroom/marking/marks.hpp"

namespace cuwhy::classroom {

/// A row for each student and a column for each lab. A cell with no mark is empty.
std::string marks_csv(const ClassMarks& marks);

/// Everything.
std::string marks_json(const ClassMarks& marks);

/// A suite for each student and a case for each sheet.
std::string marks_junit(const ClassMarks& marks);

/// One page, which needs no network.
std::string class_report(const ClassMarks& marks);

/// What a student is told.
std::string feedback_text(const SheetMark& sheet);
std::string feedback_text(const StudentMarks& student, const ClassMarks& marks);

/// A few lines for the terminal: how many students have each status.
std::string marks_summary(const ClassMarks& marks);

/// The text of feedback/ID.txt, grades.csv, grades.json, junit.xml and report.html, by name.
std::vector<std::pair<std::string, std::string>> result_files(const ClassMarks& marks);

}  // namespace cuwhy::classroom
