# Links the program for a browser. scripts/dist puts it together with the page in web/.
foreach(catches IN ITEMS iklab_core assimp)
  target_compile_options(${catches} PRIVATE -fexceptions)
endforeach()
# Asyncify rewrites every function that might be running when a job gives up its turn, which makes it larger and slower.
# These never call a job's code, nor wait for a job. A template's name starts with the type that it returns, so no
# pattern may match a type that a job's own functions return, such as a matrix or a string.
set(never_paused "operator new*" "operator delete*" "__cxa_*" "std::terminate*" "Eigen::internal::*" "void Eigen::*"
                 "std::__2::basic_string<char, std::__2::char_traits<char>, std::__2::allocator<char>>::*"
                 "fmt::*" "nlohmann::*" "Im*" "CLI::*" "Assimp::*" "pugi::*" "tinyxml2::*" "icu_72::*" "png_*"
                 "yaml_*" "iklab::xacro::*" "iklab::mjcf::*")
list(JOIN never_paused "\n" never_paused)
file(CONFIGURE OUTPUT never_paused.txt CONTENT "${never_paused}")
set_property(TARGET iklab PROPERTY LINK_DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/never_paused.txt")
target_link_options(iklab PRIVATE
  -O2 -fexceptions -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=createIklab -sINVOKE_RUN=0
  -sEXPORTED_RUNTIME_METHODS=FS,callMain,stringToNewUTF8 -sEXPORTED_FUNCTIONS=_main,_malloc
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB -sDYNAMIC_EXECUTION=0
  -Wno-version-check -sASYNCIFY "-sASYNCIFY_REMOVE=@${CMAKE_CURRENT_BINARY_DIR}/never_paused.txt")
