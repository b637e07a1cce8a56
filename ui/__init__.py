"""The Streamlit frame of a lesson, the live socket and the board."""
