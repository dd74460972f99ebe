@echo off
rem Starts Panggung from its source, with no installer. The first start needs the internet.
setlocal
title Panggung
set "PATH=%PATH%;%USERPROFILE%\.local\bin;%LOCALAPPDATA%\Microsoft\WinGet\Links"
set "UV_PROJECT_ENVIRONMENT=%~dp0.venv"

if not exist "%~dp0pyproject.toml" goto not_extracted
call uv --version >nul 2>nul
if not errorlevel 1 goto prepare

echo Panggung memerlukan uv, program gratis dari Astral yang menyiapkan Python.
echo Tekan tombol apa saja untuk memasangnya, atau tutup jendela ini untuk batal.
pause >nul
winget install --exact --id astral-sh.uv --source winget
call uv --version >nul 2>nul
if errorlevel 1 goto no_uv

:prepare
echo Menyiapkan Panggung. Pertama kali bisa makan waktu beberapa menit...
call uv sync --project "%~dp0." --python 3.13 --no-dev --inexact
if errorlevel 1 goto not_prepared
start "" "%~dp0.venv\Scripts\pythonw.exe" -m panggung.desktop %*
exit /b 0

:not_extracted
echo Ekstrak dahulu: klik kanan berkas ZIP, pilih Extract All, lalu buka Panggung.cmd di folder hasilnya.
goto failed
:no_uv
echo uv belum terpasang. Pasang dari https://docs.astral.sh/uv/ lalu buka Panggung.cmd lagi.
goto failed
:not_prepared
echo Panggung belum bisa disiapkan. Periksa internet, hentikan Panggung yang masih berjalan, lalu coba lagi.
:failed
pause
exit /b 1
