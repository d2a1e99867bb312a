# Links the program for a browser. scripts/dist puts it together with the page in web/.
foreach(catches IN ITEMS iklab_core assimp)
  target_compile_options(${catches} PRIVATE -fexceptions)
endforeach()
# Asyncify rewrites every function that might be running when a job gives up its turn, which makes it larger and slower.
# These never call a job's code, nor wait for a job.
set(never_paused "operator new*" "operator delete*" "__cxa_*" "std::terminate*" "std::__2::basic_string*"
                 "fmt::*" "nlohmann::*" "Eigen::*" "void Eigen::*" "Im*" "CLI::*" "Assimp::*" "pugi::*" "tinyxml2::*"
                 "icu_72::*" "png_*")
list(JOIN never_paused "\n" never_paused)
file(CONFIGURE OUTPUT never_paused.txt CONTENT "${never_paused}")
target_link_options(iklab PRIVATE
  -O2 -fexceptions -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=createIklab -sINVOKE_RUN=0
  -sEXPORTED_RUNTIME_METHODS=FS,callMain,stringToNewUTF8 -sEXPORTED_FUNCTIONS=_main,_malloc
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB -sDYNAMIC_EXECUTION=0
  -Wno-version-check -sASYNCIFY "-sASYNCIFY_REMOVE=@${CMAKE_CURRENT_BINARY_DIR}/never_paused.txt")
