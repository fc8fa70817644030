#include "course/labs/second_kernels.hpp"

#include "course/labs/listing.hpp"
#include "support/fail.hpp"

namespace cuwhy::course {

SecondKernels::SecondKernels(Lab lab) : lab_(std::move(lab)), sweep_(lab_.manifest.sweep()) {
  const Manifest& manifest = lab_.manifest;
  if (manifest.working.empty())
    fail("{} has no `working`, so a pool cannot predict from it", manifest.name);
  const std::string source = lab_.source();
  for (const auto& variant : manifest.variants) {
    Names parts{marked_part(source, "shared"), marked_part(source, variant.name),
                marked_part(source, "launch")};
    if (parts[1].empty())
      fail("{0}: lab.cu should mark a kernel with `// [{1}]` and `// [/{1}]`", manifest.name,
           variant.name);
    std::erase(parts, "");
    listings_.push_back(join(parts, "\n"));
  }
}

const VariantSpec& SecondKernels::variant(std::uint64_t draw) const {
  return lab_.manifest.variants[draw % listings_.size()];
}

const std::string& SecondKernels::listing(std::uint64_t draw) const {
  return listings_[draw % listings_.size()];
}

const Setting& SecondKernels::setting(std::uint64_t draw) const {
  return sweep_[draw / listings_.size() % sweep_.size()];
}

const World& SecondKernels::world(std::uint64_t draw) const {
  const std::scoped_lock lock(reading_);
  if (worlds_.empty()) {
    const Measurement recording = lab_.recording();
    std::vector<World> worlds;
    worlds.reserve(sweep_.size());
    for (const auto& each : sweep_) worlds.push_back(world_at(lab_.manifest, recording, each));
    worlds_ = std::move(worlds);
  }
  return worlds_[draw / listings_.size() % sweep_.size()];
}

std::size_t unseen_runs(const Manifest& lab, const Question& question) {
  return lab.second_kernels ? lab.second_kernels->runs() : question.unseen.size();
}

Manifest with_unseen_run(Manifest lab, std::uint64_t draw) {
  bool listed = false;
  for (auto& question : lab.questions) {
    if (!question.is_prediction()) continue;
    if (!lab.second_kernels) {
      question.given = question.unseen.at(draw % question.unseen.size());
      continue;
    }
    question.given = lab.second_kernels->setting(draw);
    if (!std::exchange(listed, true)) question.listing = lab.second_kernels->listing(draw);
  }
  return lab;
}

}  // namespace cuwhy::course
