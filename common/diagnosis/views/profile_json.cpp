#include "diagnosis/views/profile_report.hpp"
#include "support/json.hpp"

namespace cuwhy::diagnosis {
namespace {

Json finding_json(const Finding& finding) {
  Json json = {{"rule", finding.rule->id},
               {"about", finding.rule->about},
               {"name", finding.part->variant},
               {"says", finding.says},
               {"cost", nullptr},
               {"evidence", Json::object()},
               {"lines", Json::array()},
               {"try", finding.advice},
               {"chapter", finding.rule->chapter}};
  if (finding.rule->cost) json["cost"] = finding.cost;
  for (const auto& evidence : finding.evidence)
    json["evidence"][evidence.name] = evidence.value.median;
  for (const auto& line : finding.lines)
    json["lines"].push_back({{"file", line.file}, {"line", line.number}, {"text", line.text}});
  return json;
}

Json run_json(const Run* run) {
  Json json = {{"name", run->variant}};
  for (const auto& [name, label] : run->labels) json[name] = label;
  for (const auto& entry : run->values) json["values"][entry.first] = (*run)[entry.first];
  return json;
}

Json each(const auto& items, auto convert) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(convert(item));
  return list;
}

Json change_json(const Change& change) {
  return {{"name", change.name}, {"a", change.a.median}, {"b", change.b.median}};
}

Json pair_json(const Pair& pair) {
  return {{"a", pair.a->variant},
          {"b", pair.b->variant},
          {"a_time", pair.a_time.median},
          {"b_time", pair.b_time.median},
          {"all_launches", pair.all_launches},
          {"slower", pair.slower < 0 ? Json() : Json(pair.slower == 0 ? "a" : "b")},
          {"changes", each(pair.changes, change_json)},
          {"causes", each(pair.causes, finding_json)}};
}

}  // namespace

std::string profile_json(const Measurement& profile, const Diagnosis& diagnosis) {
  return dump_json({{"gpu", profile.origin.gpu},
                    {"findings", each(diagnosis.findings, finding_json)},
                    {"notes", each(diagnosis.notes, finding_json)},
                    {"program", run_json(&program_of(profile))},
                    {"kernels", each(parts_of(profile, part::kernel), run_json)},
                    {"transfers", each(parts_of(profile, part::transfer), run_json)},
                    {"calls", each(parts_of(profile, part::call), run_json)}});
}

std::string comparison_json(const Side& a, const Side& b, const Comparison& comparison) {
  const auto name = [](const Run* run) { return run->variant; };
  return dump_json({{"a", a.title},
                    {"b", b.title},
                    {"failures_in_a", each(comparison.failures_in_a, finding_json)},
                    {"failures_in_b", each(comparison.failures_in_b, finding_json)},
                    {"kernels", each(comparison.kernels, pair_json)},
                    {"program", comparison.programs ? pair_json(*comparison.programs) : Json()},
                    {"only_in_a", each(comparison.only_in_a, name)},
                    {"only_in_b", each(comparison.only_in_b, name)}});
}

}  // namespace cuwhy::diagnosis
