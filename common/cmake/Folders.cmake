# How a folder of common/ becomes a target. The folder course/labs is the target cuwhy_course_labs.

# cuwhy_targets(RESULT folder...)
function(cuwhy_targets result)
  list(TRANSFORM ARGN REPLACE / _)
  list(TRANSFORM ARGN PREPEND cuwhy_)
  set(${result} ${ARGN} PARENT_SCOPE)
endfunction()

# Whoever uses a folder sees all that is under it, so one inside another could be included unasked.
function(cuwhy_refuse_nesting folder)
  get_property(declared GLOBAL PROPERTY cuwhy_folders)
  foreach(other ${declared})
    cmake_path(IS_PREFIX other ${folder} inside)
    cmake_path(IS_PREFIX folder ${other} around)
    if(inside OR around)
      message(FATAL_ERROR "The folders ${other} and ${folder} are nested. Put them side by side.")
    endif()
  endforeach()
  set_property(GLOBAL APPEND PROPERTY cuwhy_folders ${folder})
endfunction()

# cuwhy_folder(FOLDER [MODULE] [USES folder...] [LINKS library...])
# Headers under the folder's include/ are the public ones.
function(cuwhy_folder folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg MODULE "" "USES;LINKS")
  cuwhy_refuse_nesting(${folder})
  cuwhy_targets(target ${folder})
  cuwhy_targets(used ${arg_USES})
  set(path ${PROJECT_SOURCE_DIR}/common/${folder})
  file(GLOB sources CONFIGURE_DEPENDS ${path}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "main\\.cpp$")
  if(EMSCRIPTEN)
    # A page has no threads and starts no programs.
    list(FILTER sources EXCLUDE REGEX "/support/(parallel|process)\\.cpp$")
  endif()
  if(arg_MODULE)
    add_library(${target} MODULE ${sources})
  else()
    add_library(${target} STATIC ${sources})
  endif()
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_link_libraries(${target} PUBLIC ${used} ${arg_LINKS})
  # Most of a file's compile time is the libraries' headers, so a folder compiles as one file.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

  # common/ is on no search path. Each target brings a copy of it that holds its own folder alone,
  # so an include of a folder that is not used finds no file.
  set(root ${PROJECT_BINARY_DIR}/visible/${target}/common)
  cmake_path(GET folder PARENT_PATH group)
  file(MAKE_DIRECTORY ${root}/${group})
  file(CREATE_LINK ${path} ${root}/${folder} SYMBOLIC)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${root}>)
  if(EXISTS ${path}/include)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${path}/include>)
  endif()
endfunction()

# cuwhy_program(NAME FOLDER/MAIN): a program that is linked with its folder's library.
function(cuwhy_program name main)
  cmake_path(GET main PARENT_PATH folder)
  cuwhy_targets(library ${folder})
  add_executable(${name} ${main})
  target_link_libraries(${name} PRIVATE ${library})
endfunction()

# cuwhy_embed(FOLDER file...): lets the folder include "embedded.inc", a list of {name, text}.
# The files stay files of their own, where linters see them.
function(cuwhy_embed folder)
  cuwhy_targets(target ${folder})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set(entries "")
  foreach(file ${ARGN})
    cmake_path(GET file FILENAME name)
    file(READ ${file} text)
    string(APPEND entries "{\"${name}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT embedded/${target}/embedded.inc CONTENT "@entries@" @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded/${target})
endfunction()
