/* The person at the PC, for check_under_wine.py.
     read           prints the words of every open dialog
     press BUTTON   presses the button with that label
     http://...     as the browser, notes the link in C:\opened.txt */
#include <windows.h>
#include <stdio.h>
#include <string.h>

#define MENU_CLASS 0x8000

static const char *wanted;

static void press(HWND button) {
    if ((GetWindowLongW(button, GWL_STYLE) & BS_TYPEMASK) == BS_AUTOCHECKBOX)
        SendMessageW(button, BM_SETCHECK, !SendMessageW(button, BM_GETCHECK, 0, 0), 0);
    else
        PostMessageW(GetParent(button), WM_COMMAND, GetDlgCtrlID(button), (LPARAM)button);
    puts("pressed");
}

static BOOL CALLBACK visit(HWND part, LPARAM unused) {
    char text[2048] = "";
    if (!IsWindowVisible(part) || !SendMessageTimeoutA(part, WM_GETTEXT, sizeof text, (LPARAM)text, 0, 5000, NULL))
        return TRUE;
    char *accelerator = strchr(text, '&');
    if (accelerator)
        memmove(accelerator, accelerator + 1, strlen(accelerator));
    if (!wanted)
        puts(text);
    else if (!strcmp(text, wanted) && IsWindowEnabled(part) && IsWindowEnabled(GetAncestor(part, GA_ROOT)))
        press(part);
    return TRUE;
}

static BOOL CALLBACK visit_window(HWND window, LPARAM unused) {
    if (!wanted && IsWindowVisible(window) && GetClassWord(window, GCW_ATOM) == MENU_CLASS)
        puts("a menu is open");
    EnumChildWindows(window, visit, 0);
    return TRUE;
}

int main(int count, char **words) {
    if (!strncmp(words[1], "http", 4))
        return fprintf(fopen("C:\\opened.txt", "a"), "%s\n", words[1]) < 0;
    wanted = count > 2 ? words[2] : NULL;
    return !EnumWindows(visit_window, 0);
}
