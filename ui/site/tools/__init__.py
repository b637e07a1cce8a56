"""The dialogs that Streamlit shows, one a module. Each gets a `PageContext`."""
