
### Problem files, judges' inputs and test sets.
