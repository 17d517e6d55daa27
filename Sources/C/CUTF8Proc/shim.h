#if !__has_include(<utf8proc.h>)
#error "libutf8proc is missing: apt-get install libutf8proc-dev"
#endif

#include <utf8proc.h>
