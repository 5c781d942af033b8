@echo off
rem Double-click to play.
setlocal
title partyhost
rem Each is tried, not just looked for: Windows has a "python" that only points to its store.
set "PYTHON=py -3"
%PYTHON% -c "pass" >nul 2>nul
if "%ERRORLEVEL%"=="0" goto play
set "PYTHON=python"
%PYTHON% -c "pass" >nul 2>nul
if "%ERRORLEVEL%"=="0" goto play
echo partyhost needs Python 3.11 or later. Get Python 3.13 from python.org, then try again.
pause
exit /b 1

:play
%PYTHON% "%~dp0scripts\run.py" %*
set "STATUS=%ERRORLEVEL%"
if not "%STATUS%"=="0" pause
exit /b %STATUS%
