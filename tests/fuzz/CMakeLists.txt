# Each *_fuzzer.cpp is a libFuzzer target. An ordinary build links it to replay.cpp instead, and
# runs it on its seeds as a test. `./fuzz` makes the real thing.
option(CUWHY_FUZZ "Link the fuzz targets with libFuzzer; needs Clang" OFF)

add_library(cuwhy_replay OBJECT replay.cpp)
target_link_libraries(cuwhy_replay PUBLIC cuwhy_support)
add_custom_target(fuzzers)

# cuwhy_fuzzer(NAME pattern...): the patterns, from the project's root, match its seeds.
function(cuwhy_fuzzer name)
  set(target ${name}_fuzzer)
  add_executable(${target} ${target}.cpp)
  add_dependencies(fuzzers ${target})
  target_link_libraries(${target} PRIVATE cuwhy_classroom_exports)
  if(CUWHY_FUZZ)
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  else()
    target_link_libraries(${target} PRIVATE cuwhy_replay)
  endif()
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/)
  file(GLOB seeds CONFIGURE_DEPENDS ${ARGN})
  add_test(NAME FuzzSeeds.${name} COMMAND ${target} ${seeds})
  set_tests_properties(FuzzSeeds.${name} PROPERTIES LABELS unit)
  list(JOIN seeds , listed)
  file(WRITE ${PROJECT_BINARY_DIR}/seeds/${name} "${listed}")
endfunction()

cuwhy_fuzzer(claim tests/fuzz/seeds/claim-*)
cuwhy_fuzzer(worksheet tests/classroom/format-1/*.md solutions/*.md)
cuwhy_fuzzer(csv tests/classroom/format-1/*.csv)
cuwhy_fuzzer(lms_name tests/fuzz/seeds/name-*)
cuwhy_fuzzer(assignment tests/classroom/format-1/*.toml)
cuwhy_fuzzer(manifest labs/*/lab.toml)
cuwhy_fuzzer(measurement labs/pool-rows/recordings/h100.json tests/fuzz/seeds/measurement-*)
