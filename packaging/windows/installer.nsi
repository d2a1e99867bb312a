; Installs iklab for one user, with no administrator. scripts/dist defines VERSION, FILES, ICON and OUTPUT.
Unicode true
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
Name "iklab"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\iklab"

!include LogicLib.nsh
!include MUI2.nsh
!include WordFunc.nsh

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "iklab is a program for learning inverse kinematics.$\r$\n$\r$\nIt will be installed for you alone. It will be in the Start menu, open its own kinds of file, and run as iklab in a terminal."
!define MUI_FINISHPAGE_RUN "$INSTDIR\iklab.exe"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!define CLASSES "Software\Classes"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\iklab"

!macro Describe EXTENSION TITLE
  WriteRegStr HKCU "${CLASSES}\iklab${EXTENSION}" "" "${TITLE}"
  WriteRegStr HKCU "${CLASSES}\iklab${EXTENSION}\DefaultIcon" "" '"$INSTDIR\iklab.exe",0'
  WriteRegStr HKCU "${CLASSES}\iklab${EXTENSION}\shell\open\command" "" '"$INSTDIR\iklab.exe" "%1"'
  WriteRegStr HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" "iklab${EXTENSION}" ""
!macroend

!macro Own EXTENSION TITLE
  !insertmacro Describe "${EXTENSION}" "${TITLE}"
  WriteRegStr HKCU "${CLASSES}\${EXTENSION}" "" "iklab${EXTENSION}"
!macroend

!macro Forget EXTENSION
  DeleteRegKey HKCU "${CLASSES}\iklab${EXTENSION}"
  DeleteRegValue HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" "iklab${EXTENSION}"
  ReadRegStr $0 HKCU "${CLASSES}\${EXTENSION}" ""
  ${If} $0 == "iklab${EXTENSION}"
    DeleteRegKey HKCU "${CLASSES}\${EXTENSION}"
  ${EndIf}
!macroend

; Adds the folder to the user's PATH with "+", or takes it out with "-". A PATH that is too long for this installer's
; strings reads as empty, and writing that back would erase it. So it is changed only if it is short, or if there is none.
!macro ChangePath SIGN
  StrCpy $1 0
  ${Do}
    EnumRegValue $2 HKCU Environment $1
    IntOp $1 $1 + 1
    ${IfThen} $2 == "Path" ${|} ${Break} ${|}
  ${LoopUntil} $2 == ""
  ClearErrors
  ReadRegStr $0 HKCU Environment Path
  StrLen $1 "$0;$INSTDIR"
  ${If} $2 == ""
  ${OrIfNot} ${Errors}
    ${If} $1 < 1000
      ${WordAdd} "$0" ";" "${SIGN}$INSTDIR" $0
      WriteRegExpandStr HKCU Environment Path "$0"
      SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
    ${EndIf}
  ${EndIf}
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; the kinds of file have changed too
!macroend

Section
  SetOutPath "$INSTDIR"
  File "${FILES}/iklab.exe"
  File "${FILES}/iklab.com"
  File "${FILES}/LICENCES.txt"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  SetOutPath "$DOCUMENTS" ; where the shortcut starts, and so the file dialog
  CreateShortcut "$SMPROGRAMS\iklab.lnk" "$INSTDIR\iklab.exe"

  !insertmacro Own .iklab "iklab scene"
  !insertmacro Own .iklesson "iklab exercise"
  !insertmacro Own .ikslides "iklab slides"
  !insertmacro Describe .urdf "URDF robot" ; only under "Open with", since other programs read these too

  WriteRegStr HKCU "${ENTRY}" DisplayName "iklab"
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\iklab.exe"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
  !insertmacro ChangePath +
SectionEnd

; The user's progress and unsaved work are elsewhere, and are kept.
Section Uninstall
  Delete "$INSTDIR\iklab.exe"
  ${If} ${FileExists} "$INSTDIR\iklab.exe"
    MessageBox MB_ICONSTOP "Close iklab, and then uninstall it again." /SD IDOK
    Abort
  ${EndIf}
  Delete "$INSTDIR\iklab.com"
  Delete "$INSTDIR\LICENCES.txt"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\iklab.lnk"
  !insertmacro Forget .iklab
  !insertmacro Forget .iklesson
  !insertmacro Forget .ikslides
  !insertmacro Forget .urdf
  DeleteRegKey HKCU "${ENTRY}"
  !insertmacro ChangePath -
SectionEnd
