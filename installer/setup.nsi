; Panggung-Setup.exe. build.py defines VERSION, PACKAGE, ART, OUTPUT, KILOBYTES and COMPRESSOR.
Target amd64-unicode
SetCompressor /SOLID ${COMPRESSOR}
RequestExecutionLevel user
ManifestDPIAware true
Name "Panggung"
OutFile "${OUTPUT}"
BrandingText "Panggung ${VERSION}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 "ProductName" "Panggung"
VIAddVersionKey /LANG=0 "FileDescription" "Pemasang Panggung"
VIAddVersionKey /LANG=0 "FileVersion" "${VERSION}"
VIAddVersionKey /LANG=0 "LegalCopyright" "Lisensi MIT"

; Not a choice: $LOCALAPPDATA\Panggung would be the data folder.
!define FOLDER "$LOCALAPPDATA\Programs\Panggung"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Panggung"
!define TRAY_WINDOW "Panggung tray" ; As in runtime/windows/tray.py.

!include MUI2.nsh
!include LogicLib.nsh

!define MUI_ICON "${ART}/panggung.ico"
!define MUI_UNICON "${ART}/panggung.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${ART}/side.bmp"
!define MUI_WELCOMEPAGE_TITLE "Pasang Panggung"
!define MUI_WELCOMEPAGE_TEXT "Permainan untuk TikTok LIVE Anda.$\n$\nPemasangan tidak memerlukan internet atau \
  administrator. Jika Panggung sudah terpasang, ia diperbarui; host, kartu, dan laporan Anda tetap utuh.$\n$\n\
  Klik Pasang untuk mulai."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "Panggung siap"
!define MUI_FINISHPAGE_TEXT "Buka Panggung dari desktop atau menu Start. Beranda akan muncul di browser.$\n$\n\
  Selama berjalan, ikonnya ada di dekat jam. Klik kanan ikon itu untuk berhenti."
!define MUI_FINISHPAGE_RUN "$INSTDIR\Panggung.exe"
!define MUI_FINISHPAGE_RUN_TEXT "Buka Panggung sekarang"
!insertmacro MUI_PAGE_FINISH

!define MUI_UNCONFIRMPAGE_TEXT_TOP "Program Panggung akan dihapus. Host, kartu, dan laporan Anda tetap tersimpan di \
  $LOCALAPPDATA\panggung, dan terpakai lagi jika Panggung dipasang kembali."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE "Indonesian"
InstallButtonText "&Pasang"

; Windows refuses to open a program's file for writing while it runs. Leaves $0 as 1 if so.
!macro NoteIfInUse file
  ${If} ${FileExists} "${file}"
    ClearErrors
    FileOpen $1 "${file}" a
    ${If} ${Errors}
      StrCpy $0 1
    ${Else}
      FileClose $1
    ${EndIf}
  ${EndIf}
!macroend

!macro RemoveProgram
  FindWindow $0 "" "${TRAY_WINDOW}"
  ${If} $0 <> 0
    MessageBox MB_YESNO|MB_ICONEXCLAMATION|MB_DEFBUTTON2 "Panggung sedang berjalan dan harus ditutup dahulu. \
      Jika Anda sedang LIVE, hadiah tidak dihitung selama Panggung tertutup.$\n$\nTutup Panggung sekarang?" \
      /SD IDYES IDYES agreed
    SetErrorLevel 1
    Quit
    agreed:
  ${EndIf}

  StrCpy $2 0
  ${Do}
    FindWindow $0 "" "${TRAY_WINDOW}"
    ${If} $0 <> 0
      SendMessage $0 ${WM_CLOSE} 0 0 /TIMEOUT=2000
    ${EndIf}
    !insertmacro NoteIfInUse "$INSTDIR\Panggung.exe"
    !insertmacro NoteIfInUse "$INSTDIR\python\pythonw.exe"
    ${IfThen} $0 = 0 ${|} ${Break} ${|}
    Sleep 500
    IntOp $2 $2 + 1
    ${If} $2 > 60
      StrCpy $2 0
      MessageBox MB_RETRYCANCEL|MB_ICONSTOP "Panggung belum juga tertutup. Tutup pesan Panggung yang masih terbuka, \
        atau mulai ulang komputer, lalu coba lagi." /SD IDCANCEL IDRETRY again
      SetErrorLevel 2
      Quit
      again:
    ${EndIf}
  ${Loop}

  ; Only what we put there, in case someone keeps other files beside it.
  Delete "$INSTDIR\Panggung.exe"
  RMDir /r "$INSTDIR\python"
  RMDir /r "$INSTDIR\licences"
!macroend

Function .onInit
  StrCpy $INSTDIR "${FOLDER}"
FunctionEnd

Function un.onInit
  StrCpy $INSTDIR "${FOLDER}"
FunctionEnd

Section
  SetDetailsPrint textonly
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${PACKAGE}/python" "${PACKAGE}/licences"
  File "${PACKAGE}/Panggung.exe" ; Last, so that half an install cannot be started.
  WriteUninstaller "$INSTDIR\Hapus Panggung.exe"

  SetOutPath "$PROFILE" ; Where the shortcuts start. A browser started in our folder would keep it from being removed.
  ${IfNot} ${FileExists} "$SMPROGRAMS\Panggung.lnk" ; One that exists may have been given flags.
    CreateShortcut "$SMPROGRAMS\Panggung.lnk" "$INSTDIR\Panggung.exe"
  ${EndIf}
  ${IfNot} ${FileExists} "$DESKTOP\Panggung.lnk"
    CreateShortcut "$DESKTOP\Panggung.lnk" "$INSTDIR\Panggung.exe"
  ${EndIf}

  WriteRegStr HKCU "${LISTING}" DisplayName "Panggung"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\Panggung.exe"
  WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Hapus Panggung.exe"'
  WriteRegDWORD HKCU "${LISTING}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
  SetDetailsPrint textonly
  !insertmacro RemoveProgram
  Delete "$SMPROGRAMS\Panggung.lnk"
  Delete "$DESKTOP\Panggung.lnk"
  DeleteRegKey HKCU "${LISTING}"
  Delete "$INSTDIR\Hapus Panggung.exe"
  RMDir "$INSTDIR"
SectionEnd
