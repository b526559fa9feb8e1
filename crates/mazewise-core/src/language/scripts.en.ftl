
### Errors in scripts, in pictures and in the use of the program.
