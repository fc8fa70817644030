# This folder is glue, and compiles a third sooner at -O1.
add_compile_options($<$<CONFIG:Release>:-O1>)

# What `cuwhy run` and the lab programs share.
cuwhy_library(cli SOURCES command_line.cpp lab_program.cpp run_request.cpp USES cuwhy::report)
target_compile_definitions(cuwhy_cli PRIVATE CUWHY_VERSION="${PROJECT_VERSION}")

add_executable(cuwhy main.cpp assign_commands.cpp check_command.cpp gpu_commands.cpp
                     grade_command.cpp keyboard.cpp learner.cpp learner_commands.cpp
                     profile_commands.cpp saves.cpp vet_command.cpp watch_command.cpp)
target_link_libraries(cuwhy PRIVATE cuwhy::capture cuwhy::profile_report cuwhy::cli cuwhy::authoring
                                    cuwhy::classroom)
if(CUWHY_HAS_CUDA)
  add_dependencies(cuwhy cuwhy-compiler cuwhy-runner)
endif()
