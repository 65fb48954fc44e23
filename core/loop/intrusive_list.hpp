#pragma once

namespace phaseloop {

// An element's place in an IntrusiveList. It can leave its list without knowing which that is.
class ListLink {
 public:
  ListLink() = default;
  ListLink(const ListLink&) = delete;
  ListLink& operator=(const ListLink&) = delete;
  ~ListLink() { unlink(); }

  [[nodiscard]] bool is_linked() const { return next_ != this; }
  void unlink() {
    previous_->next_ = next_;
    next_->previous_ = previous_;
    previous_ = next_ = this;
  }

 private:
  template <typename Element>
  friend class IntrusiveList;

  ListLink* previous_ = this;
  ListLink* next_ = this;
};

// A first-in, first-out list of elements that derive from ListLink. It owns none and never allocates.
template <typename Element>
class IntrusiveList {
 public:
  [[nodiscard]] bool empty() const { return !ends_.is_linked(); }
  [[nodiscard]] Element* front() const { return empty() ? nullptr : static_cast<Element*>(ends_.next_); }

  // Takes the element out of any list that it was in.
  void push_back(Element& element) {
    ListLink& link = element;
    link.unlink();
    link.previous_ = ends_.previous_;
    link.next_ = &ends_;
    ends_.previous_->next_ = &link;
    ends_.previous_ = &link;
  }

  // Moves every element of `other` into this list, which must be empty.
  void take_all(IntrusiveList& other) {
    if (other.empty()) return;
    ends_.next_ = other.ends_.next_;
    ends_.previous_ = other.ends_.previous_;
    ends_.next_->previous_ = ends_.previous_->next_ = &ends_;
    other.ends_.next_ = other.ends_.previous_ = &other.ends_;
  }

 private:
  ListLink ends_;
};

}  // namespace phaseloop
