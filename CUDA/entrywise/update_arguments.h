/* Which slots update.cu visits. */
#ifndef DIO_UPDATE_ARGUMENTS_H
#define DIO_UPDATE_ARGUMENTS_H

enum { EVERY_PLACE, DRIVEN_BY_T, DRIVEN_BY_MASK };

#endif
