# Sets WARPLIFE_FONTS to the NAME=PATH pairs of the fonts that the window embeds.
set(font_folders share/fonts/opentype/inter share/fonts/truetype/jetbrains-mono fonts)
find_file(WARPLIFE_FONT_TEXT NAMES Inter-Regular.otf PATH_SUFFIXES ${font_folders} REQUIRED)
find_file(WARPLIFE_FONT_BOLD NAMES Inter-SemiBold.otf PATH_SUFFIXES ${font_folders} REQUIRED)
find_file(WARPLIFE_FONT_CODE NAMES JetBrainsMono-Regular.ttf SourceCodePro-Regular.ttf
          PATH_SUFFIXES ${font_folders} REQUIRED)
set(WARPLIFE_FONTS
    "fonts/text=${WARPLIFE_FONT_TEXT}"
    "fonts/bold=${WARPLIFE_FONT_BOLD}"
    "fonts/code=${WARPLIFE_FONT_CODE}")
