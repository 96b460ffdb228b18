"""The yardstick: a Streamlit page with one control and one plotly chart."""

import plotly.express as px
import streamlit as st

if "list" in st.query_params:
    count = st.selectbox("Points", range(100, 106))
else:
    count = st.slider("Points", 10, 200, 100)
st.plotly_chart(px.scatter(x=list(range(count)), y=[n * n % 97 for n in range(count)]))
