#include "classroom/marking/look_alikes.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "support/parallel.hpp"

namespace cuwhy::classroom {
namespace {

/// The hashes of each run of three words, sorted.
using Phrases = std::vector<std::uint64_t>;

constexpr std::size_t fewest_phrases = 12;
constexpr double least_overlap = 0.6;
// Two texts at the least overlap share a band with probability 1 - (1 - 0.6^2)^16, or 99.9%.
constexpr std::uint64_t bands = 16;

std::uint64_t mix(std::uint64_t value) {
  value = (value ^ (value >> 31)) * 0x9E3779B97F4A7C15;
  return value ^ (value >> 29);
}

void add_phrases(std::string_view text, Phrases& phrases) {
  std::array<std::uint64_t, 3> words{};
  bool in_code = false;
  for (const char c : lower(text) + " ") {
    if (c == '`') in_code = !in_code;
    if (!in_code && (is_word(c) || static_cast<unsigned char>(c) >= 0x80)) {
      words[2] = words[2] * 131 + static_cast<unsigned char>(c);
    } else if (words[2] != 0) {
      if (words[0] != 0) phrases.push_back(mix(mix(mix(words[0]) + words[1]) + words[2]));
      words = {words[1], words[2], 0};
    }
  }
}

/// The words of a sheet that are the student's own.
struct OwnWords {
  Phrases phrases;
  std::string text;  ///< The answers that they are in, with their claims. Only set for a few words.
};

// The working of a prediction has each student's own numbers, which would hide a copied
// explanation.
OwnWords own_words(const course::Manifest& lab, const course::SheetGrade& grade,
                   const Phrases& printed) {
  OwnWords own;
  std::vector<std::string_view> answers;
  for (std::size_t i = 0; i < grade.questions.size(); ++i) {
    if (lab.questions.at(i).is_prediction()) continue;
    Phrases added;
    add_phrases(grade.questions[i].answer.text, added);
    std::erase_if(added, [&](auto phrase) { return std::ranges::binary_search(printed, phrase); });
    if (!added.empty()) answers.emplace_back(grade.questions[i].answer.text);
    own.phrases.insert(own.phrases.end(), added.begin(), added.end());
  }
  std::ranges::sort(own.phrases);
  own.phrases.erase(std::unique(own.phrases.begin(), own.phrases.end()), own.phrases.end());
  if (own.phrases.size() >= fewest_phrases) return own;
  for (const auto answer : answers) own.text += lower(answer);
  std::erase_if(own.text, [](char c) { return is_space(c) || contains(".,;`", {&c, 1}); });
  return own;
}

bool alike(const Phrases& a, const Phrases& b) {
  Phrases shared;
  std::ranges::set_intersection(a, b, std::back_inserter(shared));
  return static_cast<double>(shared.size()) >=
         least_overlap * static_cast<double>(a.size() + b.size() - shared.size());
}

// MinHash: the more phrases two texts share, the likelier that these keys are equal.
std::uint64_t band_key(const Phrases& phrases, std::uint64_t band) {
  std::array<std::uint64_t, 2> least{UINT64_MAX, UINT64_MAX};
  for (const auto phrase : phrases) {
    const auto hash = mix(phrase + mix(band + 1));
    least = {std::min(least[0], hash), std::min(least[1], mix(hash))};
  }
  return mix(least[0]) + least[1];
}

std::vector<LookAlikes> groups_for(const ClassMarks& marks, const course::Manifest& lab,
                                   std::size_t sheet) {
  Phrases printed;
  for (const auto& question : lab.questions) add_phrases(question.scaffold, printed);
  std::ranges::sort(printed);

  // A student is compared only with the first of each group that shares a band with them.
  struct Group {
    Phrases phrases;
    LookAlikes members;
  };
  std::vector<Group> groups;
  std::unordered_map<std::uint64_t, std::size_t> latest_group;
  std::unordered_map<std::string, std::size_t> short_groups;
  for (std::size_t student = 0; student < marks.students.size(); ++student) {
    auto [phrases, text] = own_words(lab, marks.students[student].sheets[sheet].grade, printed);
    if (phrases.empty()) continue;
    // A few words can match by chance, so the claims must be the same too.
    if (phrases.size() < fewest_phrases) {
      const auto [entry, is_new] = short_groups.try_emplace(std::move(text), groups.size());
      if (is_new) groups.push_back({{}, {lab.name, {}}});
      groups[entry->second].members.students.push_back(student);
      continue;
    }
    std::array<std::uint64_t, bands> keys{};
    for (std::uint64_t band = 0; band < bands; ++band) keys[band] = band_key(phrases, band);
    const auto* hit = std::ranges::find_if(keys, [&](std::uint64_t key) {
      const auto found = latest_group.find(key);
      return found != latest_group.end() && alike(groups[found->second].phrases, phrases);
    });
    if (hit != keys.end()) {
      groups[latest_group[*hit]].members.students.push_back(student);
      continue;
    }
    for (const auto key : keys) latest_group[key] = groups.size();
    groups.push_back({std::move(phrases), {lab.name, {student}}});
  }
  std::vector<LookAlikes> found;
  for (auto& group : groups) {
    if (group.members.students.size() > 1) found.push_back(std::move(group.members));
  }
  return found;
}

}  // namespace

std::vector<LookAlikes> find_look_alikes(const ClassMarks& marks, const Coursework& work) {
  std::vector<std::vector<LookAlikes>> by_sheet(work.tasks().size());
  in_parallel(by_sheet.size(),
              [&](std::size_t i) { by_sheet[i] = groups_for(marks, work.tasks()[i].manifest, i); });
  std::vector<LookAlikes> all;
  for (const auto& groups : by_sheet) all.insert(all.end(), groups.begin(), groups.end());
  return all;
}

}  // namespace cuwhy::classroom
