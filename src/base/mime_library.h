#ifndef TURNPOST_BASE_MIME_LIBRARY_H
#define TURNPOST_BASE_MIME_LIBRARY_H

#include <gmime/gmime.h>

/* Call this before any use of GMime, whose own start is not safe between threads. */
void mime_library_start(void);

#endif
