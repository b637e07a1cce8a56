"""What a lesson is, and the parts that lessons share. Needs no Streamlit."""
