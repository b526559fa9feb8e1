
### Errors and notes about levels and maps.
