# Each test builds one include as a file of a folder would, and says whether the build refused it.
function(cuwhy_include_test folder header outcome)
  cuwhy_targets(library ${folder})
  string(MAKE_C_IDENTIFIER ${folder}_${outcome}_${header} name)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "#include \"${header}\"\n")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_link_libraries(${name} PRIVATE ${library})
  add_test(NAME Layers.${name} COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target ${name})
  set_tests_properties(Layers.${name} PROPERTIES LABELS build RESOURCE_LOCK build)
  if(NOT EXISTS ${PROJECT_SOURCE_DIR}/common/${header})
    message(FATAL_ERROR "common/${header} has moved, so its refusal would prove nothing.")
  elseif(outcome STREQUAL refuses)
    set_tests_properties(Layers.${name} PROPERTIES PASS_REGULAR_EXPRESSION
                         "${header}(: No such file|' file not found)")
  endif()
endfunction()

cuwhy_include_test(claim support/text.hpp takes)
cuwhy_include_test(support claim/expression.hpp refuses)
cuwhy_include_test(exercise/judging course/grading/grade.hpp refuses)
cuwhy_include_test(diagnosis/messages diagnosis/profile/profile.hpp refuses)
cuwhy_include_test(claim arithmetic/items.hpp refuses)

add_test(NAME Layers.nested_folders_are_refused COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/nested.cmake)
set_tests_properties(Layers.nested_folders_are_refused PROPERTIES LABELS build
                     PASS_REGULAR_EXPRESSION "claim and claim/working are nested")

# A folder sees all that it links, so these also show what a lab does not link.
if(CUWHY_HAS_CUDA)
  cuwhy_include_test(profiler/lab course/labs/course.hpp takes)
  cuwhy_include_test(profiler/lab course/grading/grade.hpp refuses)
  cuwhy_include_test(profiler/lab classroom/roster/roster.hpp refuses)
endif()
