// hosts: browser
// Input: click button
// A user's click renders between two listeners, and click() does not.
import { Component, h, render } from 'preact';

class Panel extends Component {
  state = { count: 0 };

  add = () => this.setState({ count: this.state.count + 1 }, () => console.log('callback', this.state.count));

  componentDidUpdate() {
    console.log('updated', this.state.count);
  }

  render(_, { count }) {
    return (
      <div onClick={({ isTrusted }) => console.log('parent', isTrusted, 'sees', document.body.textContent)}>
        <button onClick={this.add}>{count}</button>
      </div>
    );
  }
}

render(<Panel />, document.body);
document.querySelector('button').click();
