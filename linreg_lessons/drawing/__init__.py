"""The explorer mechanism and the look of a figure. It knows no chapter."""
