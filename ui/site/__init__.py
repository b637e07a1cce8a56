"""The Streamlit pages: the navigation, the home page, and the frame around a board."""
