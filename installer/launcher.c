/* Panggung.exe. It runs the Python beside it in its own process, so that the firewall's question, the tray and the
   Task Manager all name Panggung. */
#include <windows.h>
#include <shellapi.h>
#include <wchar.h>

#define LONGEST_PATH 32768

/* Children are started through sys.executable, which would otherwise be this program. */
static wchar_t start[] = L"import sys; sys.executable = sys.prefix + '\\\\pythonw.exe'; "
                         L"from panggung.desktop import main; main()";
static wchar_t path[LONGEST_PATH + 64];

static int fail(const wchar_t *advice) {
    MessageBoxW(NULL, advice, L"Panggung", MB_ICONERROR | MB_SETFOREGROUND);
    return 1;
}

int WINAPI wWinMain(HINSTANCE instance, HINSTANCE previous, PWSTR line, int show) {
    GetModuleFileNameW(NULL, path, LONGEST_PATH);
    wchar_t *name = wcsrchr(path, L'\\') + 1;

    wcscpy(name, L"python\\Lib\\site-packages\\panggung\\desktop.py");
    if (GetFileAttributesW(path) == INVALID_FILE_ATTRIBUTES)
        return fail(L"Berkas Panggung tidak lengkap.\n\n"
                    L"Jika dibuka dari dalam ZIP: klik kanan berkas ZIP itu, pilih Extract All, lalu buka "
                    L"Panggung.exe di folder hasilnya.\n\nJika tidak, pasang ulang Panggung. Data Anda tetap aman.");

    wcscpy(name, L"python");
    AddDllDirectory(path);
    wcscpy(name, L"python\\" PYTHON_DLL);
    HMODULE python = LoadLibraryExW(path, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    int (*run)(int, wchar_t **) = python ? (void *)GetProcAddress(python, "Py_Main") : NULL;
    if (!run)
        return fail(L"Panggung tidak bisa dimulai. Panggung memerlukan Windows 10 atau 11, 64-bit.\n\n"
                    L"Periksa apakah antivirus mengarantina berkasnya, lalu pasang ulang Panggung.");

    int count;
    wchar_t **given = CommandLineToArgvW(GetCommandLineW(), &count);
    wchar_t *arguments[count + 2];
    arguments[0] = given[0];
    arguments[1] = L"-c";
    arguments[2] = start;
    memcpy(arguments + 3, given + 1, (count - 1) * sizeof *given);
    return run(count + 2, arguments);
}
