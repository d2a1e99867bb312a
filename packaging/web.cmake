# Links the program for a browser. scripts/dist puts it together with the page in web/.
foreach(catches IN ITEMS iklab_core assimp)
  target_compile_options(${catches} PRIVATE -fexceptions)
endforeach()
target_link_options(iklab PRIVATE
  -O2 -fexceptions -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=createIklab -sINVOKE_RUN=0
  -sEXPORTED_RUNTIME_METHODS=FS,callMain,stringToNewUTF8 -sEXPORTED_FUNCTIONS=_main,_malloc
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB -sDYNAMIC_EXECUTION=0
  -sASYNCIFY)
