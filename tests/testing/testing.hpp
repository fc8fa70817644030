#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cuwhy/error.hpp>

#include "course/labs/course.hpp"
#include "support/process.hpp"

namespace cuwhy::testing {

using ::testing::HasSubstr;
using ::testing::Not;

Path source_folder();
std::string read_source(const Path& relative);

/// The labs of this checkout.
course::Course& the_course();

/// The names of the labs with a chapter; with `pools`, of those too.
Names lab_names(bool pools = false);

/// Runs the built `cuwhy`, and collects both of its output streams.
Finished run_cuwhy(Names arguments);

/// The message of the Error that `work` throws, or "" if it throws none.
template <class Work>
std::string error_of(const Work& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

/// Names a test after its text parameter.
std::string name_after(const ::testing::TestParamInfo<std::string>& info);

}  // namespace cuwhy::testing
