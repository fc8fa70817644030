set(folders .)
if(CUWHY_HAS_CUDA)
  list(APPEND folders command)
  add_executable(pretend-program command/pretend_program.cpp)
  target_link_libraries(pretend-program PRIVATE cuwhy_diagnosis_messages)

  cuwhy_test(profile-gpu-tests LABEL gpu FOLDERS gpu PROPERTIES RESOURCE_LOCK gpu)
  add_dependencies(profile-gpu-tests sample-awkward sample-row-sums sample-launch-per-row sample-launch-errors
                   sample-wrong-gpu sample-overloads sample-timed locked-counters)
endif()
cuwhy_test(diagnosis-tests LABEL unit FOLDERS ${folders} USES cuwhy_diagnosis_capture cuwhy_diagnosis_views)
if(CUWHY_HAS_CUDA)
  add_dependencies(diagnosis-tests pretend-program)
endif()
