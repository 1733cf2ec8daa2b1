/* objdump sorts all symbols for each section, and an unoptimised object has a section for each inline function. */
SECTIONS { .text : { *(.text .text.*) } /DISCARD/ : { *(.debug_*) } }
